// Looks up the texts and places that were computed for each stop. No figure is calculated here.
(() => {
  "use strict";
  const { sliders, tracks } = JSON.parse(document.getElementById("stops").textContent);
  const all = (selector) => document.querySelectorAll(selector);
  const shown = sliders.map((slider) => slider.start);
  const SPOKEN = ["verdict", "reviewed", "passed", "money", "pass line"];

  function show(model, { flag, review }) {
    const { texts, forms, handles, flagsLieLeft } = sliders[model];
    const [low, high] = [Math.min(flag, review), Math.max(flag, review)];
    const stops = { flag, review, both: (high * (high + 1)) / 2 + low }; // as `pair_at` numbers them
    shown[model] = stops;

    function text(slot) {
      const stored = texts[slot]?.[stops[handles[slot] ?? "flag"]];
      if (!Array.isArray(stored)) return stored;
      const [form, ...values] = stored;
      return values.reduce((filled, value, at) => filled.replace(`{${at}}`, value), forms[form]);
    }

    function span(element, percent) {
      for (const end of ["flag", "review"]) element.style.setProperty(`--${end}`, `${percent(stops[end])}%`);
    }

    for (const element of all(`[data-model="${model}"]`)) {
      const data = element.dataset;
      if (data.slot) {
        element.textContent = text(data.slot);
        if (data.tone) element.className = text(data.tone);
      } else if (data.track) {
        const place = tracks[data.track][stops[data.handle]];
        const sides = element.classList.contains("level") ? ["top"] : ["left", "top"];
        element.hidden = !place;
        place?.forEach((percent, at) => (element.style[sides[at]] = `${percent}%`));
      } else if (data.zone) {
        span(element, (stop) => tracks[data.zone][stop][0]);
      } else if (data.steps) {
        const last = Math.max(data.steps - 1, 1);
        span(element, (stop) => (100 * (flagsLieLeft ? last - stop : stop)) / last);
      } else if (data.stop) {
        element.setAttribute("aria-pressed", Number(data.stop) === flag && Number(data.reviewStop) === review);
      } else {
        element.value = stops[data.handle];
        const cut = text(data.handle === "flag" ? "cut" : "review cut");
        element.setAttribute("aria-valuetext", `${cut}. ${SPOKEN.map(text).filter(Boolean).join(" ")}`);
      }
    }
    const isMoved = sliders.some(({ start }, at) => start.flag !== shown[at].flag || start.review !== shown[at].review);
    for (const element of all("[data-moved]")) element.hidden = !isMoved;
    for (const element of all("[data-reported]")) element.hidden = isMoved;
  }

  // A handle stops where it meets the other one.
  function move(model, handle, stop) {
    const { reviews, flagsLieLeft } = sliders[model];
    if (!reviews) return show(model, { flag: stop, review: stop });
    const other = shown[model][handle === "flag" ? "review" : "flag"];
    const held = (handle === "flag") === flagsLieLeft ? Math.min(stop, other) : Math.max(stop, other);
    show(model, { ...shown[model], [handle]: held });
  }

  const reset = () => sliders.forEach((slider, model) => show(model, slider.start));

  for (const input of all("input[data-model]")) {
    input.addEventListener("input", () => move(input.dataset.model, input.dataset.handle, input.valueAsNumber));
  }
  for (const button of all("[data-stop]")) {
    const { model, stop, reviewStop } = button.dataset;
    button.addEventListener("click", () => show(model, { flag: Number(stop), review: Number(reviewStop) }));
  }
  document.querySelector("[data-reset]").addEventListener("click", reset);
  for (const controls of all(".controls, .jumps")) controls.hidden = false;
  reset();
})();
