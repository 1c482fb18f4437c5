/** Stops reading once past `maxBytes`, so that endless input can be refused by its size. */
export async function readUpTo(input: AsyncIterable<Buffer<ArrayBuffer>>, maxBytes: number): Promise<Blob> {
  const chunks = [];
  let size = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > maxBytes) break;
  }
  return new Blob(chunks);
}
