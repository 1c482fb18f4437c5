import { fromPointer, valueAt } from '#core/json/pointer.ts';
import type { JsonObject } from '#core/json/value.ts';
import type { Presentation } from '#core/schema/presentation.ts';
import type { ArgumentError } from '#core/schema/verdict.ts';
import { counted } from '#core/text/counted.ts';
import { trailOf } from './wording.ts';

const LISTED = 5;

/** For errors whose field is not on the screen. */
export function ErrorList({
  root,
  args,
  errors,
}: {
  root: Presentation;
  args: JsonObject;
  errors: ArgumentError[];
}) {
  return (
    <ul>
      {errors.slice(0, LISTED).map(({ path, message }) => {
        const steps = fromPointer(path).map((step, at, all) =>
          Array.isArray(valueAt(args, all.slice(0, at))) ? Number(step) : step,
        );
        return (
          <li key={path + message}>
            {path && <span className="font-medium">{trailOf(root, steps)}: </span>}
            {message}
          </li>
        );
      })}
      {errors.length > LISTED && <li>and {counted(errors.length - LISTED, 'other')}</li>}
    </ul>
  );
}
