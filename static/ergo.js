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
