{
  const root = document.currentScript.parentElement;
  const { pictures, frames, texts } = JSON.parse(root.querySelector("[type$=json]").textContent);
  const overlays = root.querySelectorAll(".lk-panels img:first-child");

  const position = (control, k) => {
    const input = control.querySelector("[type=range], :checked");
    if (input.type === "range") {
      control.querySelector("output").textContent = texts[k][input.value];
      input.setAttribute("aria-valuetext", texts[k][input.value]);
    }
    return input.value;
  };
  const show = () => {
    const [shown, readings] = frames[[...root.querySelectorAll(".lk-control")].map(position)];
    overlays.forEach((overlay, k) => (overlay.src = pictures[shown[k]]));
    root.querySelector(".lk-readings").innerHTML = readings;
  };

  root.addEventListener("input", show);
  root.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("beforeprint", () => (root.reset(), show()));
  root.querySelectorAll("input").forEach((input) => (input.disabled = false));
  show();
}
