// A phone's own share sheet, where there is one. Plain HTTP has none, and there the button opens a link to copy.
document.addEventListener("click", (event) => {
  const box = event.target.closest("details.share > summary")?.parentElement;
  if (!box || box.open || !navigator.share) return;
  event.preventDefault();
  navigator.share({ title: box.dataset.title, url: box.querySelector("input").value }).catch((error) => {
    box.open = error.name !== "AbortError";
  });
});

export function start() {}
