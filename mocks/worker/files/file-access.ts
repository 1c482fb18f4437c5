type Position = { at: number };

/** What SQLite uses of a `FileSystemSyncAccessHandle`. */
export interface FileAccess {
  write(bytes: ArrayBufferView, position: Position): number;
  read(bytes: ArrayBufferView, position: Position): number;
  getSize(): number;
  truncate(size: number): void;
  flush(): void;
  close(): void;
}

/** SQLite opens its files by itself, and is the only one in this worker to open any. */
export function wrapOpenedFiles(wrap: (file: FileAccess) => FileAccess): void {
  const files = FileSystemFileHandle.prototype as unknown as {
    createSyncAccessHandle: () => Promise<FileAccess>;
  };
  const open = files.createSyncAccessHandle;
  files.createSyncAccessHandle = async function () {
    return wrap(await open.call(this));
  };
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}
