import type { Path } from '../json/pointer.ts';
import { isObject, type Json } from '../json/value.ts';
import { ON_TIMEOUT } from '../terms.ts';
import { quoted, type Remark } from './finding.ts';
import { HITL_KEYS } from './shape.ts';
import { isNearMiss, nearest, squeeze } from './spelling.ts';

type Level = 'top' | 'agent' | 'tool' | 'runtime';

/** The keys that are read at each level, and the level of what they list. The others are strict inside. */
const KEYS: Record<Level, Record<string, Level | null>> = {
  top: { agents: 'agent', tools: null, policies: null, triggers: 'runtime', persistent_state: null },
  agent: { tools: 'tool' },
  tool: { tool_type: null, hitl_config: null },
  runtime: {},
};

/**
 * The runtime's keys are ignored, so a mistyped or misplaced gate would pass for one of them and be
 * dropped in silence. This looks for such keys everywhere that the shape is not strict.
 */
export function findStrayKeys(root: Json, isTemplate: (path: Path) => boolean): Remark[] {
  const remarks: Remark[] = [];
  const seen = new Set<Json>();

  function walk(value: Json, level: Level, path: Path): void {
    if (Array.isArray(value)) return value.forEach((item, index) => walk(item, level, [...path, index]));
    if (!isObject(value)) return;
    if (level === 'runtime' && path[0] !== 'agents' && !seen.has(value) && isTemplate(path)) {
      seen.add(value);
      return;
    }
    for (const [key, item] of Object.entries(value)) {
      const isRead = Object.hasOwn(KEYS[level], key);
      const message = isRead ? undefined : describeStray(key, item, level);
      const inner = isRead ? KEYS[level][key] : 'runtime';
      if (message) remarks.push({ path: [...path, key], message });
      else if (inner) walk(item, inner, [...path, key]);
    }
  }

  walk(root, 'top', []);
  return remarks;
}

function describeStray(key: string, value: Json, level: Level): string | undefined {
  const misplaced = (valid: string, place: string) =>
    key === valid
      ? `"${key}" has no effect here. It belongs ${place}.`
      : `Unknown key ${quoted(key)}. Did you mean "${valid}", ${place}?`;
  const inHitlConfig = (valid: string) => misplaced(valid, 'under a tool\'s "hitl_config"');

  const valid = Object.keys(KEYS[level]).find((name) => isNearMiss(key, name));
  if (valid) return `Unknown key ${quoted(key)}. Did you mean "${valid}"?`;

  if (isNearMiss(key, 'hitl_requirement'))
    return misplaced('hitl_requirement', 'in a tool\'s definition, under the top-level "tools"');
  if (isNearMiss(key, 'hitl_config') || /^(hitl|humanintheloop)/.test(squeeze(key)))
    return misplaced('hitl_config', 'on one of an agent\'s "tools"');
  if (level === 'agent' && key === 'policies') return misplaced(key, 'at the top level');

  const gateKey = HITL_KEYS.find((name) => isNearMiss(key, name));
  // Runtimes have timeouts of their own.
  if (gateKey === 'on_timeout') {
    const isOurs =
      ON_TIMEOUT.some((outcome) => outcome === value) || (key === gateKey && level !== 'runtime');
    return isOurs ? inHitlConfig(gateKey) : undefined;
  }
  if (gateKey) return inHitlConfig(gateKey);
  if (/^(requires?|needs?|mandate|human)(human)?approval|^approvalrequired$/.test(squeeze(key)))
    return inHitlConfig(nearest(key, ['requires_human_approval', 'mandate_human_approval']));
  return undefined;
}
