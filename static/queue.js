// The approval queue. A decision shows at once and is sent in order, so no keystroke waits or is lost.
{
  const cards = () => [...document.querySelectorAll("#suggestions > li:not([hidden])")];
  const focusOn = (card) => (card ?? document.getElementById("queue")).focus();
  let sending = Promise.resolve();
  let unsent = 0;

  function send(form, button) {
    const [address, body] = [form.getAttribute("action"), new URLSearchParams(new FormData(form, button))];
    unsent++;
    sending = sending
      .then(async () => {
        const answer = await fetch(address, { method: "POST", body, redirect: "manual" });
        if (answer.type !== "opaqueredirect") throw new Error(answer.statusText);
        if (--unsent === 0) await refresh();
      })
      .catch(() => {
        // The page as the server has it shows what was not saved.
        unsent = 0;
        location.reload();
      });
  }

  async function refresh() {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    if (!page.getElementById("queue")) throw new Error("signed out");
    if (unsent) return;
    const focused = document.activeElement;
    const wasInside = document.getElementById("queue").contains(focused);
    // Cards that stay keep their ticks, open previews and half-written notes.
    for (const card of location.search.includes("q=") ? [] : cards()) page.getElementById(card.id)?.replaceWith(card);
    for (const id of ["queue", "notices"]) document.getElementById(id).replaceWith(page.getElementById(id));
    prepare();
    if (wasInside) {
      const again = focused.isConnected ? focused : focused.id !== "queue" && document.getElementById(focused.id);
      focusOn(again || cards()[0]);
    }
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "post" || !form.closest("#queue")) return;
    event.preventDefault();
    const button = event.submitter ?? form.querySelector("button");
    send(form, button);
    const ticked = cards().filter((card) => card.querySelector(":checked"));
    const decided = form.id === "bulk" ? ticked : cards().filter((card) => card.contains(form));
    document.getElementById("announcer").textContent = button.textContent;
    if (decided.length) {
      const at = cards().indexOf(decided[0]);
      for (const card of decided) card.hidden = true;
      for (const card of ticked) if (card.hidden) card.querySelector(":checked").checked = false;
      focusOn(cards()[at] ?? cards().at(-1));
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
