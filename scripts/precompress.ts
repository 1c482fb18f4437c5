import { readFile, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import type { Plugin } from 'vite';

/** Browsers take Brotli only over HTTPS and from localhost. */
const ENCODERS = { br: promisify(brotliCompress), gz: promisify(gzip) };

/** Writes compressed copies beside each text file of a build, for the server to send as they are. */
export const precompress: Plugin = {
  name: 'precompress',
  async writeBundle({ dir }, bundle) {
    const paths = Object.keys(bundle).filter((name) => /\.(js|css|html|svg)$/.test(name));
    const copies = paths.flatMap((name) =>
      Object.entries(ENCODERS).map(async ([extension, encode]) =>
        writeFile(`${dir}/${name}.${extension}`, await encode(await readFile(`${dir}/${name}`))),
      ),
    );
    await Promise.all(copies);
  },
};
