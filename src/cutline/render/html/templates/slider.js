// Looks up the texts and places that were computed for each stop. Nothing is calculated here.
(() => {
  "use strict";
  const { sliders, tracks } = JSON.parse(document.getElementById("stops").textContent);
  const all = (selector) => document.querySelectorAll(selector);
  const shown = sliders.map((slider) => slider.start);

  function show(model, stop) {
    const { texts } = sliders[model];
    shown[model] = stop;
    for (const element of all(`[data-model="${model}"]`)) {
      const data = element.dataset;
      if (data.slot) {
        element.textContent = texts[data.slot][stop];
        if (data.tone) element.className = texts[data.tone][stop];
      } else if (data.track) {
        const place = tracks[data.track][stop];
        element.hidden = !place;
        if (place) element.style.left = `${place[0]}%`;
        if (place && place.length > 1) element.style.top = `${place[1]}%`;
      } else if (data.stop) {
        element.setAttribute("aria-pressed", Number(data.stop) === stop);
      } else {
        element.value = stop;
        const said = [texts.verdict, texts.money, texts["pass line"]].map((each) => each?.[stop]);
        element.setAttribute("aria-valuetext", `${texts.cut[stop]}. ${said.join(" ").trim()}`);
      }
    }
    document.querySelector(".moved").hidden = sliders.every((each, at) => each.start === shown[at]);
  }

  const reset = () => sliders.forEach((slider, model) => show(model, slider.start));

  for (const input of all("input[data-model]")) {
    input.addEventListener("input", () => show(input.dataset.model, input.valueAsNumber));
  }
  for (const button of all("[data-stop]")) {
    button.addEventListener("click", () => show(button.dataset.model, Number(button.dataset.stop)));
  }
  document.querySelector("[data-reset]").addEventListener("click", reset);
  for (const controls of all(".controls, .jumps")) controls.hidden = false;
  reset();
})();
