// The page's one stream of snapshots. A sleeping phone's stream dies with no error and EventSource gives up after
// an HTTP error, so this listens for a heartbeat and reconnects by itself.

import { byId } from "./dom.js";

const SILENCE_MS = 12_000;
const RETRY_MS = 1_000;
const WORDS = {
  live: "Live",
  lost: "Not live: trying again",
  dismissed: "Not live: this link has ended",
};

export function follow(address, show) {
  let stream, timer;

  function open() {
    close();
    if (document.hidden) return; // a browser allows only six streams, so a hidden tab gives its own up
    stream = new EventSource(address);
    stream.addEventListener("snapshot", (event) => {
      show(JSON.parse(event.data));
      heard();
    });
    stream.addEventListener("heartbeat", heard);
    stream.addEventListener("dismissed", () => retry("dismissed"));
    stream.addEventListener("error", failed);
    timer = setTimeout(() => retry("lost"), SILENCE_MS);
  }

  function close() {
    stream?.close();
    clearTimeout(timer);
  }

  function heard() {
    say("live");
    clearTimeout(timer);
    timer = setTimeout(() => retry("lost"), SILENCE_MS);
  }

  async function failed() {
    const wasRefused = stream.readyState === EventSource.CLOSED;
    if (!wasRefused) return retry("lost");
    const answer = await fetch(address, { method: "HEAD" }).catch(() => null);
    retry(answer?.status === 403 ? "dismissed" : "lost");
  }

  function retry(state) {
    close();
    say(state);
    timer = setTimeout(open, state === "lost" ? RETRY_MS : SILENCE_MS);
  }

  document.addEventListener("visibilitychange", open);
  window.addEventListener("pageshow", (event) => event.persisted && open());
  window.addEventListener("online", open);
  window.addEventListener("pagehide", close);
  open();
}

function say(state) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  byId("link-state").textContent = WORDS[state];
}
