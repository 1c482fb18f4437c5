import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { createContext, use, type ReactNode } from 'react';
import { toPointer } from '#core/json/pointer.ts';
import { isObject, type Json, type JsonObject } from '#core/json/value.ts';
import type { Presentation } from '#core/schema/presentation.ts';
import { unsentKeys } from '#core/schema/unsent.ts';
import type { ArgumentError } from '#core/schema/verdict.ts';
import { membersOf } from '#core/schema/visible-leaves.ts';
import { counted } from '#core/text/counted.ts';
import { Flags } from './flags.tsx';
import { usePage } from './paging.tsx';
import { isBlockText, isContainer, Scalar } from './scalar.tsx';
import { columnsOf, ValueTable } from './value-table.tsx';
import { helpText, labelOf, notSent } from './wording.ts';

export const Notes = createContext<{ errors: ArgumentError[]; help: boolean }>({ errors: [], help: false });

interface Props<Value = Json> {
  place: Presentation;
  value: Value;
  /** Left out for a value that is not an argument. */
  pointer?: string | undefined;
  room: number;
}

const NESTED_DEFAULTS = 20;

const pointerTo = (pointer: string | undefined, step: string | number) =>
  pointer === undefined ? undefined : pointer + toPointer([step]);

const isPlain = (value: Json) => !isContainer(value) && !isBlockText(value);
const isChip = (value: Json) => isPlain(value) && JSON.stringify(value).length <= 48;
const shownMembers = (place: Presentation, value: Json) =>
  membersOf(place, value).filter(([step]) => !place.member(step).hidden);

/** Drawn from the value. The schema gives only labels, order, help and what to leave out. */
export function ValueTree({ value, ...props }: Props) {
  if (Array.isArray(value) && value.length > 0) return <Items value={value} {...props} />;
  if (isObject(value)) return <Fields value={value} {...props} />;
  return <Scalar value={value} pointer={props.pointer} room={props.room} />;
}

function Items({ place, value, pointer, room }: Props<Json[]>) {
  const { shown, roomOfEach, more } = usePage(shownMembers(place, value), room, 'item');
  const items = shown.map(([, item]) => item);
  const columns = columnsOf(place, items);
  const chips = items.every(isChip);
  return (
    <div data-arg-path={pointer} className="space-y-1">
      {columns ? (
        <ValueTable
          row={place.member(0)}
          columns={columns}
          items={items.filter(isObject)}
          pointer={pointer}
        />
      ) : (
        <ol className={chips ? 'flex flex-wrap gap-1' : 'space-y-1.5'}>
          {shown.map(([at, item]) => (
            <li
              key={at}
              className={chips ? 'min-w-0 rounded border bg-sunken px-1.5' : 'flex items-baseline gap-2'}
            >
              {!chips && (
                <span className="min-w-4 text-right text-xs text-ink-faint select-none">
                  {Number(at) + 1}
                </span>
              )}
              <div className={clsx('min-w-0 flex-1', isObject(item) && 'rounded-lg border py-0.5 pr-1 pl-3')}>
                <ValueTree
                  place={place.member(at)}
                  value={item}
                  pointer={pointerTo(pointer, at)}
                  room={roomOfEach}
                />
              </div>
            </li>
          ))}
        </ol>
      )}
      {more || (shown.length === 0 && <Aside>{counted(value.length, 'hidden item')}</Aside>)}
    </div>
  );
}

function Fields({ place, value, pointer, room }: Props<JsonObject>) {
  const { errors } = use(Notes);
  const { shown, roomOfEach, more } = usePage(shownMembers(place, value), room, 'field');
  const defaulted = unsentKeys(place, value)
    .filter((key) => !place.member(key).hidden && place.member(key).keyword('default') !== undefined)
    .slice(0, pointer === '' ? room : NESTED_DEFAULTS);
  const keys = [...shown.map(([key]) => String(key)), ...defaulted];
  const advanced = keys.filter((key) => place.member(key).advanced);
  const size = Object.keys(value).length;

  const list = (some: string[]) =>
    some.length > 0 && (
      <dl className={clsx('min-w-40', pointer === '' && 'divide-y')}>
        {some.map((key) => {
          const item = Object.hasOwn(value, key) ? value[key] : undefined;
          const inner = { place: place.member(key), pointer: pointerTo(pointer, key), room: roomOfEach };
          return (
            <Row
              key={key}
              parent={place}
              name={key}
              value={item}
              pointer={inner.pointer}
              top={pointer === ''}
            >
              {item === undefined ? (
                <Aside>{notSent(inner.place)}</Aside>
              ) : (
                <ValueTree value={item} {...inner} />
              )}
            </Row>
          );
        })}
      </dl>
    );

  if (size === 0 && keys.length === 0 && pointer !== '') return <Scalar value={value} pointer={pointer} />;
  return (
    <div data-arg-path={pointer || undefined}>
      {shown.length === 0 && !more && (
        <p className="py-1">
          <Aside>
            {size > 0 ? counted(size, 'hidden field') : pointer === '' ? 'No arguments are sent' : '{}'}
          </Aside>
        </p>
      )}
      {list(keys.filter((key) => !place.member(key).advanced))}
      {more}
      {advanced.length > 0 && (
        <details
          open={errors.some(({ path }) =>
            advanced.some((key) => `${path}/`.startsWith(`${pointerTo(pointer, key)}/`)),
          )}
          className={clsx('[&[open]>summary>svg]:rotate-90', pointer === '' && 'border-t')}
        >
          <summary className="flex min-h-8 w-fit items-center gap-1 rounded text-ink-soft select-none">
            <ChevronRight className="-ml-1" />
            Advanced ({advanced.length})
          </summary>
          {list(advanced)}
        </details>
      )}
    </div>
  );
}

interface RowProps {
  parent: Presentation;
  name: string;
  value: Json | undefined;
  pointer: string | undefined;
  top: boolean;
  children: ReactNode;
}

function Row({ parent, name, value = null, pointer, top, children }: RowProps) {
  const notes = use(Notes);
  const { help } = parent.member(name);
  const nested = isObject(value) && Object.keys(value).length > 0;
  const wide = nested || isBlockText(value) || (Array.isArray(value) && !value.slice(0, 20).every(isPlain));
  return (
    <div className={clsx(top ? 'py-2' : 'py-1', wide ? 'labelled-block' : 'labelled-value')}>
      <dt
        title={help}
        className="flex min-w-0 flex-wrap items-baseline gap-x-1.5 wrap-anywhere text-ink-soft"
      >
        {labelOf(parent, name)}
        <Flags parent={parent} name={name} />
        {wide && Array.isArray(value) && (
          <span className="text-xs text-ink-faint">{counted(value.length, 'item')}</span>
        )}
      </dt>
      <dd className={clsx('min-w-0', nested && 'ml-0.5 border-l-2 pl-3')}>
        {children}
        {notes.errors.map(
          ({ path, message }) =>
            path === pointer && (
              <p key={message} className="mt-0.5 text-xs wrap-anywhere text-danger">
                {message}
              </p>
            ),
        )}
        {notes.help && help && (
          <p className="mt-0.5 text-xs wrap-anywhere text-ink-faint">{helpText(help)}</p>
        )}
      </dd>
    </div>
  );
}

function Aside({ children }: { children: ReactNode }) {
  return <i className="wrap-anywhere text-ink-faint">{children}</i>;
}
