// htmx swaps one part of the page, and says nothing when the answer has no such part: after an
// error, or at the sign-in page once a session has ended. Show what is really there instead.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr, target } = event.detail;
  if (xhr.status >= 400 || !xhr.responseText.includes(`id="${target.id}"`)) {
    event.preventDefault();
    location.reload();
  }
});
document.addEventListener("htmx:sendError", () => location.reload());

// If what had the focus is gone, the keyboard carries on from the content and not from the top.
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.detail.requestConfig.verb === "post" && document.activeElement === document.body) {
    document.getElementById("main").focus({ preventScroll: true });
  }
});

for (const part of document.querySelectorAll("[data-tick-all]")) part.hidden = false;
document.addEventListener("change", ({ target }) => {
  const name = target.closest("[data-tick-all]")?.dataset.tickAll;
  for (const box of name ? document.querySelectorAll(`[type=checkbox][name=${name}]`) : []) {
    box.checked = target.checked && !box.closest("[hidden]");
  }
});

// A second click would replace the first one's answer, which may hold passwords shown only once.
const AGAIN_AFTER_MILLISECONDS = 8000;
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.sentAt > Date.now() - AGAIN_AFTER_MILLISECONDS) event.preventDefault();
  else form.sentAt = Date.now();
});

document.querySelector("[data-send-at-once]")?.submit();

// In a platform's frame, a new tab would not be signed in. So Ergo's own pages open in the frame,
// and another site opens directly, while the frame records that it did.
document.addEventListener("click", ({ target }) => {
  const link = document.body.hasAttribute("data-framed") && target.closest("a[target=_blank]");
  if (!link || link.origin !== location.origin) return;
  if (!link.dataset.leadsTo) return link.removeAttribute("target");
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  fetch(link.href, { method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken }) });
  link.href = link.dataset.leadsTo;
});
