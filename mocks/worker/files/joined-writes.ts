import { bytesOf, type FileAccess } from './file-access.ts';

const MAX_GATHERED_BYTES = 1024 * 1024;

interface Piece {
  at: number;
  bytes: Uint8Array;
  order: number;
}

/** The stretches of a file that these writes cover. Where two overlap, the later one wins. */
function* joined(pieces: Piece[]): Generator<Omit<Piece, 'order'>> {
  const runs: { at: number; end: number; pieces: Piece[] }[] = [];
  for (const piece of pieces.toSorted((a, b) => a.at - b.at)) {
    let run = runs.at(-1);
    if (!run || piece.at > run.end) runs.push((run = { at: piece.at, end: piece.at, pieces: [] }));
    run.end = Math.max(run.end, piece.at + piece.bytes.length);
    run.pieces.push(piece);
  }
  for (const run of runs) {
    const bytes = new Uint8Array(run.end - run.at);
    for (const piece of run.pieces.sort((a, b) => a.order - b.order))
      bytes.set(piece.bytes, piece.at - run.at);
    yield { at: run.at, bytes };
  }
}

/**
 * Joins writes that touch in the file. SQLite writes a commit as dozens of small pieces, and a browser
 * charges by the call, most of all in a private window. Every other call, the commit's `flush` among them,
 * first writes what has gathered and throws if that fails, so a commit is as durable as before.
 */
export function withJoinedWrites(file: FileAccess): FileAccess {
  const pieces: Piece[] = [];
  let gathered = 0;
  let justFlushed = false;

  function drained(): FileAccess {
    gathered = 0;
    for (const { at, bytes } of joined(pieces.splice(0))) {
      if (file.write(bytes, { at }) !== bytes.length)
        throw new Error('The storage took only part of a write.');
    }
    return file;
  }

  return {
    write(view, { at }) {
      const { byteLength } = view;
      pieces.push({ at, bytes: bytesOf(view).slice(), order: pieces.length });
      gathered += byteLength;
      // A commit writes the end of its last page after its flush, and must hear if that fails.
      const mustNotWait = justFlushed;
      justFlushed = false;
      if (mustNotWait || gathered > MAX_GATHERED_BYTES) drained();
      return byteLength;
    },
    read: (bytes, position) => drained().read(bytes, position),
    getSize: () => drained().getSize(),
    truncate: (size) => drained().truncate(size),
    flush() {
      drained().flush();
      justFlushed = true;
    },
    close() {
      try {
        drained();
      } finally {
        file.close();
      }
    },
  };
}
