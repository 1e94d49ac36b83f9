// The browser's part of what every form does: see portal/core/forms for the server's.

// For reports that a script sends by itself. They are no form, so each one counts.
function csrfHeader() {
  return { "X-CSRFToken": document.querySelector("[name=csrfmiddlewaretoken]").value };
}

function parsePage(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

// Puts new notices on the page. A problem stays in view, however far down the person is.
function showNotices(notices) {
  notices.classList.toggle("in-view", Boolean(notices.querySelector(".wrong")));
  document.getElementById("notices").replaceWith(notices);
}

// Says that a request failed, with the cause from its answer, if there was one.
function showFailure(html) {
  const { failed, unreachable } = document.body.dataset;
  const cause = html && parsePage(html).querySelector("main .lede")?.textContent;
  const notices = parsePage('<div id="notices"><p class="notice wrong" role="alert">').body.firstChild;
  notices.firstChild.textContent = cause ? `${failed} ${cause}` : unreachable;
  showNotices(notices);
}

{
  document.addEventListener("click", ({ target }) => target.closest(".in-view")?.classList.remove("in-view"));

  // The second half of a double click may land on the button that has taken the first one's place,
  // or on whatever lay under a dialog that the first one closed.
  let beganInDialog = false;
  addEventListener(
    "click",
    (event) => {
      if (event.detail < 2) return void (beganInDialog = Boolean(event.target.closest("dialog")));
      if (!beganInDialog && event.target.closest("button")?.form?.getAttribute("method") !== "post") return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

  // Without scripts, a search box is sent with the form beside it, whose text would otherwise be lost.
  for (const control of document.querySelectorAll("[role=search] [form]")) control.removeAttribute("form");

  // Unsaved text
  const isEdited = (control) =>
    /^(checkbox|radio)$/.test(control.type)
      ? control.checked !== control.defaultChecked
      : control.value !== control.defaultValue;
  const TYPED = "textarea, input:is([type=text], [type=number], [type=radio], :not([type])), .field [type=checkbox][name], .choices input";
  const editedIn = (part) => [...part.querySelectorAll(`form[method=post] :is(${TYPED})`)].filter(isEdited);
  let sentForm = null;

  addEventListener("submit", (event) => (sentForm = event.defaultPrevented ? null : event.target));
  addEventListener("pageshow", () => (sentForm = null));
  addEventListener("beforeunload", (event) => {
    if (!document.querySelector(".leave")) return; // Signing in and joining are quick to type again.
    const refused = [...document.querySelectorAll("form[data-unsaved], form:has(.errorlist):has(textarea)")];
    const unsaved = [...refused, ...editedIn(document).map((control) => control.form)];
    if (unsaved.some((form) => form !== sentForm)) event.preventDefault();
  });

  // Parts of a page that htmx sends and swaps
  const isPoll = ({ requestConfig }) => requestConfig.elt.matches("[hx-trigger^=every]");
  const formOf = ({ requestConfig }) => requestConfig.elt.form ?? requestConfig.elt;

  // Shows the server's question over the page, which so keeps whatever else was typed into it.
  function askInDialog(page, { elt, path }) {
    const dialog = document.body.appendChild(document.createElement("dialog"));
    dialog.append(...page.getElementById("question").children);
    dialog.setAttribute("aria-labelledby", "warning");
    dialog.addEventListener("close", () => dialog.remove());
    dialog.querySelector("a").addEventListener("click", (event) => (event.preventDefault(), dialog.close()));
    dialog.addEventListener("submit", (event) => {
      event.preventDefault();
      htmx.ajax("post", path, { source: elt, values: new FormData(event.target, event.submitter) });
      dialog.close();
    });
    dialog.showModal();
  }

  document.addEventListener("htmx:sendError", ({ detail }) => isPoll(detail) || showFailure());
  // The server keeps what was typed before it sends someone to sign in.
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    if (detail.xhr.getResponseHeader("HX-Redirect")) sentForm = formOf(detail);
  });
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, target } = detail;
    if (xhr.status >= 400) return isPoll(detail) || showFailure(xhr.responseText);
    const page = parsePage(xhr.responseText);
    if (page.querySelector("form.confirm") || !page.getElementById(target.id)) {
      detail.shouldSwap = false;
      return page.querySelector("form.confirm") ? askInDialog(page, detail.requestConfig) : location.assign(xhr.responseURL);
    }
    if (target.id !== "main" && (detail.requestConfig.verb === "post" || page.querySelector("#notices > *"))) {
      showNotices(page.getElementById("notices") ?? document.getElementById("notices").cloneNode());
    }
    const kept = editedIn(target).filter((control) => control.form !== formOf(detail));
    const restore = () => {
      for (const { id, value, checked } of kept) Object.assign(document.getElementById(id) ?? {}, { value, checked });
      if (document.querySelector("#notices .wrong")) document.getElementById("notices").classList.add("in-view");
    };
    document.addEventListener("htmx:afterSwap", restore, { once: true });
  });
}
