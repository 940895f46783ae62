async function pixelsOf(file) {
  const bitmap = await createImageBitmap(file);
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  context.drawImage(bitmap, 0, 0);
  const { width, height, data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
  return { width, height, data };
}

document.querySelector('form').addEventListener('submit', async (event) => {
  event.preventDefault();
  const { distance, problem } = await Promise.all(
    [...new FormData(event.target).values()].map(pixelsOf),
  )
    .then((pictures) => window.shapes.compare(...pictures))
    .catch((error) => ({ problem: error.message }));
  document.querySelector('output').textContent = problem ?? `Distance: ${distance.toFixed(3)}`;
});
