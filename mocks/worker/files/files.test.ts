import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { withJoinedWrites } from './joined-writes.ts';
import { withReadAhead } from './read-ahead.ts';

function fileInMemory() {
  const content = new Uint8Array(16);
  const write = vi.fn((bytes, { at }) => (content.set(bytes, at), bytes.length));
  const read = vi.fn((bytes, { at }) => {
    const found = content.subarray(at, at + bytes.length);
    bytes.set(found);
    return found.length;
  });
  return { content, write, read, flush: vi.fn(), close: vi.fn() } as any;
}

test('reads and flushes see what they would on the plain file', async () => {
  const step = fc.record({
    writes: fc.boolean(),
    at: fc.nat(12),
    bytes: fc.uint8Array({ minLength: 1, maxLength: 3 }),
  });
  const holds = fc.property(fc.array(step, { size: 'large' }), (steps) => {
    const [plain, behind] = [fileInMemory(), fileInMemory()];
    const joined = withReadAhead(withJoinedWrites(behind));
    for (const { writes, at, bytes } of steps) {
      const [expected, actual] = [bytes.slice(), bytes.slice()];
      const verb = writes ? 'write' : 'read';
      expect([joined[verb](actual, { at }), actual]).toEqual([plain[verb](expected, { at }), expected]);
      actual.fill(0);
    }
    joined.flush();
    expect(behind.content).toEqual(plain.content);
  });
  await fc.assert(holds, { seed: 1 });
});

test('neighbouring writes are one call, whose failure fails the flush', () => {
  const file = fileInMemory();
  const joined = withJoinedWrites(file);
  for (const at of [6, 4, 8]) joined.write(new Uint8Array(2), { at });
  file.write.mockReturnValue(3);
  expect(() => joined.flush()).toThrow('part of a write');
  expect(file.write).toHaveBeenCalledExactlyOnceWith(new Uint8Array(6), { at: 4 });
  expect(file.flush).not.toHaveBeenCalled();
});

test('the write that follows a flush fails at once', () => {
  const file = fileInMemory();
  const joined = withJoinedWrites(file);
  joined.flush();
  file.write.mockReturnValue(0);
  expect(() => joined.write(new Uint8Array(2), { at: 0 })).toThrow('part of a write');
});

test('a scan takes few calls, and ends short at the end of the file', () => {
  const file = fileInMemory();
  const ahead = withReadAhead(file);
  const counts = Array.from({ length: 17 }, (_, at) => ahead.read(new Uint8Array(1), { at }));
  expect(counts).toEqual([...Array(16).fill(1), 0]);
  expect(file.read).toHaveBeenCalledTimes(5);
});
