// Shows one entry at a time, with the drawings that were made for it. No rule is known here.
(() => {
  const replay = document.getElementById("replay");
  if (!replay) return;
  const entries = [...replay.querySelectorAll(".entries > li")];
  const actors = document.getElementById("actors").content.children;
  const slider = document.getElementById("slider");
  const cursor = replay.querySelector(".cursor");
  const numbers = (text) => text.split(" ").filter(Boolean).map(Number);
  let current = 0;

  function show(index) {
    entries[current].classList.remove("current");
    current = Math.max(0, Math.min(entries.length - 1, index));
    const entry = entries[current];
    const involved = numbers(entry.dataset.involved);
    entry.classList.add("current");
    slider.value = current;
    slider.setAttribute("aria-valuetext", entry.querySelector("h3").textContent);
    if (cursor) cursor.style.left = `${entry.dataset.at}%`;
    document.getElementById("stage").replaceChildren(...numbers(entry.dataset.cast).map((number) => {
      const actor = actors[number].cloneNode(true);
      actor.classList.toggle("involved", involved.includes(number));
      return actor;
    }));
  }

  function go(index) {
    show(index);
    history.replaceState(null, "", `#${entries[current].id}`);
  }

  function followLink() {
    const index = entries.findIndex((entry) => `#${entry.id}` === location.hash);
    if (index < 0) return;
    show(index);
    requestAnimationFrame(() => replay.querySelector(".controls").scrollIntoView({ block: "center" }));
  }

  slider.addEventListener("input", () => go(Number(slider.value)));
  document.getElementById("back").addEventListener("click", () => go(current - 1));
  document.getElementById("forward").addEventListener("click", () => go(current + 1));
  replay.querySelector(".plot")?.addEventListener("click", (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const at = (100 * (event.clientX - box.left)) / box.width;
    const distances = entries.map((entry) => Math.abs(entry.dataset.at - at));
    go(distances.indexOf(Math.min(...distances)));
  });
  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    go(current + step);
  });
  window.addEventListener("hashchange", followLink);
  replay.classList.add("live");
  show(0);
  followLink();
})();
