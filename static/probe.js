// Tells the server what a user agent cannot, in a cookie that goes with the next request.
{
  const player = document.createElement("video");
  const formats = Object.entries(JSON.parse(document.currentScript.dataset.formats));
  const { saveData, effectiveType } = navigator.connection ?? {};
  const report = new URLSearchParams({
    width: screen.width,
    height: screen.height,
    touch: navigator.maxTouchPoints,
    coarse: Number(matchMedia("(pointer: coarse)").matches),
    slow: Number(Boolean(saveData) || /[23]g/.test(effectiveType)),
    unplayable: formats.flatMap(([name, type]) => (player.canPlayType(type) ? [] : name)).join("."),
  });
  const where = window === top ? "samesite=lax" : "samesite=none; secure; partitioned";
  document.cookie = `probe=${report}; path=/; max-age=31536000; ${where}`;
}
