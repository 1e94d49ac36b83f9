// The approval queue. A decision shows at once and is sent in order, so no keystroke waits or is lost.
{
  const cards = () => [...document.querySelectorAll("#suggestions > li:not([hidden])")];
  const focusOn = (card) => (card ?? document.getElementById("queue")).focus();
  let sending = Promise.resolve();
  let unsent = 0;
  let sent = 0;

  // `hidden` are the cards that it decides, which come back if it fails.
  function send(form, button, hidden = []) {
    const [address, body] = [form.getAttribute("action"), new URLSearchParams(new FormData(form, button))];
    // Or the server would take two presses of U for one that was sent twice.
    body.set("number", ++sent);
    unsent++;
    sending = sending.then(async () => {
      const options = { method: "POST", body, redirect: "manual", headers: { "HX-Request": "true" } };
      const answer = await fetch(address, options).catch(() => null);
      unsent--;
      if (answer?.headers.has("HX-Redirect")) return location.assign(answer.headers.get("HX-Redirect"));
      if (answer?.type === "opaqueredirect") return unsent || refresh().catch(() => showFailure());
      for (const card of hidden) card.hidden = false;
      showFailure(await answer?.text().catch(() => ""));
    });
  }

  async function refresh() {
    const page = parsePage(await (await fetch(location.href)).text());
    if (!page.getElementById("queue")) return location.reload();
    const notices = page.getElementById("notices");
    // An earlier failure stays, since a quick typist may not have seen it yet.
    if (notices.children.length || !document.querySelector("#notices .wrong")) showNotices(notices);
    if (unsent) return;
    const focused = document.activeElement;
    const wasInside = document.getElementById("queue").contains(focused);
    // Cards that stay keep their ticks, open previews and half-written notes.
    for (const card of location.search.includes("q=") ? [] : cards()) page.getElementById(card.id)?.replaceWith(card);
    document.getElementById("queue").replaceWith(page.getElementById("queue"));
    prepare();
    if (wasInside) {
      const again = focused.isConnected ? focused : focused.id !== "queue" && document.getElementById(focused.id);
      focusOn(again || cards()[0]);
    }
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "post" || !form.closest("#queue")) return;
    const button = event.submitter ?? form.querySelector("button");
    if (button.hasAttribute("data-asks-first")) return;
    event.preventDefault();
    const ticked = cards().filter((card) => card.querySelector(":checked"));
    const decided = form.id === "bulk" ? ticked : cards().filter((card) => card.contains(form));
    send(form, button, decided);
    document.getElementById("announcer").textContent = button.textContent;
    if (decided.length) {
      const at = cards().indexOf(decided[0]);
      for (const card of decided) card.hidden = true;
      for (const card of ticked) if (card.hidden) card.querySelector(":checked").checked = false;
      focusOn(cards()[at] ?? cards().at(-1));
      // The next card's buttons are now under the pointer, and a second tap must not reach them.
      document.getElementById("suggestions")?.animate({ pointerEvents: ["none", "none"] }, 400);
    }
  });

  const press = (selector) => (card) => card?.querySelector(selector)?.click();
  const step = (places) => (card) => focusOn(cards()[cards().indexOf(card) + places] ?? card);
  const verdict = (name) => (card) =>
    document.querySelector("#suggestions :checked")
      ? document.getElementById(`${name}-ticked`).click()
      : press(`[value=${name}]`)(card);
  const KEYS = {
    a: verdict("approve"),
    r: verdict("reject"),
    b: press("[value=block]"),
    x: press("[type=checkbox]"),
    v: press(".preview summary"),
    j: step(1),
    k: step(-1),
    u() {
      send(document.getElementById("undo"));
      document.getElementById("announcer").textContent = document.getElementById("undo").dataset.name;
    },
    p(card) {
      if (!card) return;
      card.querySelector(".pin").open = true;
      card.querySelector("[name=note]").focus();
    },
  };

  document.addEventListener("keydown", (event) => {
    const { target } = event;
    const action = KEYS[event.key.toLowerCase()];
    const isTyping = target.matches("input:not([type=checkbox])");
    if (isTyping && event.key === "Escape") focusOn(target.closest("#suggestions > li"));
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!target.closest("#queue") || target.closest(".alert")) return;
    event.preventDefault();
    // A key held down must not judge resources unseen.
    if (!event.repeat || "jk".includes(event.key)) action(target.closest("#suggestions > li"));
  });

  addEventListener("beforeunload", (event) => unsent && event.preventDefault());

  function prepare() {
    for (const part of document.querySelectorAll(".keys, [data-tick-all]")) part.hidden = false;
  }
  prepare();
  cards()[0]?.focus({ preventScroll: true });
}
