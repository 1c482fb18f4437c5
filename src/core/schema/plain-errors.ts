import type { ErrorObject } from 'ajv';
import { toPointer } from '../json/pointer.ts';
import type { Json } from '../json/value.ts';
import { oneLine } from '../text/invisible.ts';
import { originalOf } from './exact-keywords.ts';
import { MAX_ERRORS, type ArgumentError } from './verdict.ts';

const TYPES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

const FORMATS: Record<string, string> = {
  'date-time': 'a date and time with an offset, like 2026-03-04T09:00:00+01:00',
  date: 'a date, like 2026-03-04',
  time: 'a time with an offset, like 09:00:00Z',
  email: 'an email address',
  uri: 'a full URL, like https://example.com',
  uuid: 'a UUID',
};

interface Fault extends ArgumentError {
  /** What would do instead, when the value is of the wrong type or not an allowed one. */
  expected?: string;
  wrongType?: boolean;
}

export function plainErrors(errors: ErrorObject[]): ArgumentError[] {
  const faults: Fault[] = [];
  for (const error of errors.slice(0, MAX_ERRORS * 40)) {
    if (error.keyword === 'anyOf' || error.keyword === 'oneOf') faults.push(...explainChoice(error, faults));
    // These two only repeat that a subschema, which has reported for itself, failed.
    else if (error.keyword !== 'if' && error.keyword !== 'propertyNames') faults.push(faultOf(error));
  }
  const distinct = new Map(faults.map(({ path, message }) => [`${path}\n${message}`, { path, message }]));
  return [...distinct.values()].slice(0, MAX_ERRORS);
}

/** Ajv reports the faults of every branch, then the choice. Takes the former off `faults` and sums them up. */
function explainChoice({ instancePath: path, params, schema }: ErrorObject, faults: Fault[]): Fault[] {
  const inside = faults.splice(faults.findLastIndex((fault) => !`${fault.path}/`.startsWith(`${path}/`)) + 1);
  if (params.passingSchemas) return [{ path, message: 'Fits more than one of the allowed forms' }];
  const here = inside.filter((fault) => fault.path === path);
  if (inside.length > 0 && here.filter((fault) => fault.expected).length === inside.length) {
    const expected = oneLine([...new Set(here.map((fault) => fault.expected))].join(' or '), 300);
    return [{ path, message: `Must be ${expected}`, expected }];
  }
  const ruledOut = here.filter((fault) => fault.wrongType);
  if (ruledOut.length === (schema as Json[]).length - 1)
    return inside.filter((fault) => !ruledOut.includes(fault));
  return [{ path, message: 'Does not fit any of the allowed forms' }];
}

function faultOf({ keyword, instancePath: path, params, parentSchema, propertyName }: ErrorObject): Fault {
  const schema = typeof parentSchema === 'object' ? originalOf(parentSchema) : {};
  const given = schema[keyword] ?? null;
  const at = (key: string, message: string) => ({ path: path + toPointer([key]), message });
  const must = (message: string) => ({ path, message: `Must ${message}` });
  const mustBe = (expected: string) => ({ ...must(`be ${expected}`), expected });
  const counted = (one: string) => `${params.limit} ${one}${params.limit === 1 ? '' : 's'}`;
  const side = keyword.startsWith('min') ? 'at least' : 'at most';
  if (propertyName !== undefined) return at(propertyName, 'This name is not allowed');

  switch (keyword) {
    case 'required':
      return at(params.missingProperty, 'Required');
    case 'dependencies':
    case 'dependentRequired':
      return at(params.missingProperty, `Required when ${show(params.property)} is sent`);
    case 'additionalProperties':
    case 'unevaluatedProperties':
      return at(
        params.additionalProperty ?? params.unevaluatedProperty,
        'The tool does not accept this field',
      );
    case 'type': {
      const types = String(params.type).split(',');
      return { ...mustBe(types.map((type) => TYPES[type] ?? type).join(' or ')), wrongType: true };
    }
    case 'const':
      return mustBe(show(given));
    case 'enum':
      return mustBe(`one of ${showSome(given as Json[])}`);
    case 'minimum':
    case 'exclusiveMinimum':
      return must(
        `be ${keyword === 'minimum' && schema.exclusiveMinimum !== true ? side : 'more than'} ${show(given)}`,
      );
    case 'maximum':
    case 'exclusiveMaximum':
      return must(
        `be ${keyword === 'maximum' && schema.exclusiveMaximum !== true ? side : 'less than'} ${show(given)}`,
      );
    case 'multipleOf':
      return must(`be a multiple of ${show(given)}`);
    case 'minLength':
    case 'maxLength':
      return must(
        keyword === 'minLength' && given === 1 ? 'not be empty' : `have ${side} ${counted('character')}`,
      );
    case 'minItems':
    case 'maxItems':
    case 'items':
    case 'additionalItems':
    case 'unevaluatedItems':
      return must(`have ${side} ${counted('item')}`);
    case 'minProperties':
    case 'maxProperties':
      return must(`have ${side} ${counted('field')}`);
    case 'uniqueItems':
      return must('not repeat an item');
    case 'contains':
      return must('have the right number of items of the required kind');
    case 'pattern':
      return must(`match the pattern ${oneLine(params.pattern, 200)}`);
    case 'format':
      return must(`be ${FORMATS[params.format] ?? `a valid ${params.format}`}`);
    default:
      return { path, message: 'This value is not allowed' };
  }
}

function show(value: Json): string {
  return oneLine(JSON.stringify(value), 60);
}

function showSome(values: Json[]): string {
  const shown = [...new Set(values.slice(0, 8).map(show))].join(', ');
  return values.length > 8 ? `${shown} and ${values.length - 8} more` : shown;
}
