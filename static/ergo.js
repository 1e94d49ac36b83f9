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

document.querySelector("[data-send-at-once]")?.submit();

// In a platform's frame, a new tab would not be signed in. So Ergo's own pages open in the frame,
// and another site opens directly, while the frame records that it did.
document.addEventListener("click", ({ target }) => {
  const link = document.body.hasAttribute("data-framed") && target.closest("a[target=_blank]");
  if (!link || link.origin !== location.origin) return;
  if (!link.dataset.leadsTo) return link.removeAttribute("target");
  fetch(link.href, { method: "POST", headers: csrfHeader() });
  link.href = link.dataset.leadsTo;
});
