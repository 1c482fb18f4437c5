import { bytesOf, type FileAccess } from './file-access.ts';

const MAX_AHEAD_BYTES = 1024 * 1024;

/**
 * Reads ever further ahead while reads move forward through the file, as in a scan or a checkpoint. Nobody
 * else can have the file open, so what is known of it holds until the next write.
 */
export function withReadAhead(file: FileAccess): FileAccess {
  let known = new Uint8Array();
  let start = 0;
  let size: number | undefined;

  function forget(): FileAccess {
    known = known.subarray(0, 0);
    size = undefined;
    return file;
  }

  return {
    ...file,
    read(into, { at }) {
      const { byteLength } = into;
      if (at < start || at + byteLength > start + known.length) {
        const movesOn = at >= start && at <= start + 2 * known.length;
        const ahead = new Uint8Array(
          byteLength + (movesOn ? Math.min(2 * known.length, MAX_AHEAD_BYTES) : 0),
        );
        known = ahead.subarray(0, file.read(ahead, { at }));
        start = at;
      }
      const found = known.subarray(at - start, at - start + byteLength);
      bytesOf(into).set(found);
      return found.length;
    },
    getSize: () => (size ??= file.getSize()),
    write: (bytes, position) => forget().write(bytes, position),
    truncate: (length) => forget().truncate(length),
  };
}
