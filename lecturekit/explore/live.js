(sheet, { name, descriptions, labels }) => {
  const root = sheet.closest(".lk-explorer");
  root.dataset.explorer = name;
  root.querySelectorAll(".lk-panels img").forEach((image, k) => (image.alt = descriptions[k]));
  root.querySelectorAll(".noUi-handle, .widget-radio-box").forEach((control, k) => {
    control.setAttribute("aria-label", labels[k]);
  });
  root.querySelector(".lk-readings").parentElement.setAttribute("aria-live", "polite");
};
