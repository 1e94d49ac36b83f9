// Reports how far the student has got with the object on the page, and resumes from there.
{
  const REPORT_MILLISECONDS = 5000;
  const READING_MILLISECONDS = 2000;
  const ENDED_SECONDS = 1;
  let stop = () => {};

  // Each kind of player gives a function for [position, the spans covered], all from 0 to 1.
  function followMedia(media, saved) {
    const resume = () => {
      const time = saved.position * media.duration;
      if (time < media.duration - ENDED_SECONDS) media.currentTime = time;
    };
    if (media.readyState) resume();
    else media.addEventListener("loadedmetadata", resume, { once: true });

    const fail = () => (document.getElementById("failure").hidden = false);
    if (media.error) fail();
    media.addEventListener("error", fail);

    // Browsers draw no captions for audio.
    const cue = document.getElementById("cue");
    const track = media.querySelector("track[default]") ?? media.querySelector("track");
    if (cue && track) {
      track.track.mode = "hidden";
      track.addEventListener("cuechange", () => {
        cue.textContent = [...track.track.activeCues].map((one) => one.getCueAsHTML().textContent).join(" ");
      });
    }

    return () => {
      if (!media.played.length || !Number.isFinite(media.duration)) return null;
      const { played, duration } = media;
      const span = (_, at) => [played.start(at) / duration, played.end(at) / duration];
      return [media.currentTime / duration, Array.from({ length: played.length }, span)];
    };
  }

  function followReading(reading, saved, signal) {
    const offer = document.getElementById("resume");
    if (offer) {
      offer.hidden = false;
      offer.querySelector("button").addEventListener("click", () => {
        const { top, height } = reading.getBoundingClientRect();
        scrollBy(0, top + saved.position * height);
      });
    }
    // The place is where the student last stopped to read. Scrolling out of the text, to the menu
    // or to the bookmark, passes other places and must keep none of them.
    let [place, furthest, seconds] = [saved.position, 0, 0];
    let [here, arrivedAt] = [null, 0];
    let leastStop = saved.position ? READING_MILLISECONDS : 100;
    const look = () => {
      const { top, bottom, height } = reading.getBoundingClientRect();
      furthest = Math.max(furthest, (innerHeight - top) / height);
      const stop = performance.now() - arrivedAt;
      if (here !== null && stop >= leastStop) [place, leastStop] = [here, Math.min(stop, READING_MILLISECONDS)];
      const now = top < 0 && bottom > innerHeight ? -top / height : null;
      if (now !== here) [here, arrivedAt] = [now, performance.now()];
    };
    addEventListener("scroll", look, { passive: true, signal });
    const clock = setInterval(() => (seconds += !document.hidden), 1000);
    signal.addEventListener("abort", () => clearInterval(clock));
    return () => {
      look();
      const readable = saved.progress + seconds / Math.max(saved.seconds, 5);
      return [here ?? place, [[0, Math.min(furthest, readable)]]];
    };
  }

  function follow() {
    const player = document.getElementById("player");
    if (!player || player.isFollowed) return;
    player.isFollowed = true;
    stop();
    const ending = new AbortController();
    const { signal } = ending;
    const saved = Object.fromEntries(Object.entries(player.dataset).map(([name, text]) => [name, Number(text)]));
    const media = player.querySelector("video, audio");
    const reading = document.getElementById("reading");
    if (!media && !reading) return;
    const measure = media ? followMedia(media, saved) : followReading(reading, saved, signal);

    let sent = "";
    const report = () => {
      const shares = player.isConnected && measure();
      if (!shares) return;
      const position = Math.min(Math.max(shares[0], 0), 1).toFixed(4);
      const isCovered = (share) => shares[1].some(([start, end]) => start <= share && share <= end);
      const covered = Array.from({ length: 100 }, (_, at) => Number(isCovered((at + 0.5) / 100))).join("");
      if (sent === position + covered) return;
      sent = position + covered;
      const body = new URLSearchParams({ position, covered });
      fetch(player.dataset.address, { method: "POST", body, headers: csrfHeader(), keepalive: true }).catch(() => (sent = ""));
    };
    const timer = setInterval(report, REPORT_MILLISECONDS);
    for (const name of ["pause", "ended"]) media?.addEventListener(name, report);
    document.addEventListener("visibilitychange", report, { signal });
    addEventListener("pagehide", report, { signal });
    stop = () => (clearInterval(timer), ending.abort());
  }

  follow();
  document.addEventListener("htmx:afterSettle", follow);
}
