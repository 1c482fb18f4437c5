import { expect, test } from 'vitest';
import { changeDraft, keepOnlyDraftsOf, useDrafts } from './drafts.ts';

test('drafts wait for their author, and are gone for anyone else', () => {
  keepOnlyDraftsOf('usr_ada');
  changeDraft('apr_1', { feedback: 'Between us' });
  keepOnlyDraftsOf('usr_ada');
  expect(useDrafts.getState()).toEqual({ apr_1: { feedback: 'Between us' } });
  keepOnlyDraftsOf('usr_bob');
  expect(useDrafts.getState()).toEqual({});
});
