import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';
import { checkOptions } from '../check-options.ts';
import type { SchemaObject } from '../contracts/messages.ts';
import { messageOf, TenonError, type Warning } from '../errors.ts';
import { isObject } from '../json.ts';
import { TOO_COSTLY, Validators } from '../schema/validators.ts';
import type { ApprovalRule } from './approval.ts';
import { checkApproval } from './checks.ts';

const SHAPE = 'Write {"rules": [{"action": "allow", "tool": "read_*"}]}.';

/**
 * Rules from JSON: a list, or `{ "format": 1, "rules": [...] }`. A rule's `when` is a JSON Schema, and holds for the
 * arguments that fit it. Throws `invalid_config` for whatever would make a rule mean something else than it seems to.
 */
export function readRules(value: unknown, onWarning: (warning: Warning) => void = () => {}): ApprovalRule[] {
  const file = Array.isArray(value) ? { rules: value } : value;
  if (isObject(file)) checkOptions<object>('the rules file', file, { format: [1], rules: 'array' });
  if (!isObject(file) || !Array.isArray(file.rules)) {
    throw new TenonError('invalid_config', 'There is no list of rules.', { remedy: SHAPE });
  }
  const validators = new Validators();
  const rules = file.rules.map((rule: unknown, index) => {
    if (!isObject(rule) || !('when' in rule)) return rule;
    const schema = checkedSchema(rule.when, `rules[${index}].when`);
    const optional = rule.action === 'allow' ? optionalKeys(schema) : [];
    if (optional.length > 0) {
      const message = `rules[${index}] also allows a call that has no "${optional[0]}". If it should not, list that under "required".`;
      onWarning({ code: 'rule_without_required', message });
    }
    const validate = validators.for(schema);
    const when: ApprovalRule['when'] = (args) => {
      const fault = validate(args);
      // No answer is not "no": a rule that denies would be passed over.
      if (fault === TOO_COSTLY) throw new Error(`the arguments are too costly to check against rules[${index}]`);
      return fault === undefined;
    };
    return { ...rule, when };
  }) as ApprovalRule[];
  checkApproval({ rules });
  return rules;
}

/** JSON Schema skips a keyword that it does not know, so a slip would make the rule hold for every call. */
function checkedSchema(when: unknown, place: string): SchemaObject {
  const refuse = (fault: string) =>
    new TenonError('invalid_config', `${place} ${fault}.`, {
      remedy:
        'It is a JSON Schema over the arguments, such as {"properties": {"to": {"const": "me"}}, "required": ["to"]}.',
    });
  if (!isObject(when)) throw refuse('must be an object');
  const { $schema: _, ...schema } = when;
  if (Object.keys(schema).length === 0) throw refuse('is empty');
  const rooted = { type: 'object', ...schema };
  if (rooted.type !== 'object') throw refuse('must describe an object');
  // A parameter may share a keyword's name, as in {"pattern": ...} or {"title": ...}.
  if (
    !Object.keys(schema).some((key) =>
      /properties|required|propertyNames|^dependen|^(?:\w+Of|not|if|const|enum|\$ref)$/i.test(key),
    )
  ) {
    throw refuse('says nothing of the arguments');
  }
  try {
    const ajv = new Ajv2020({ strictTypes: false, strictTuples: false, allowMatchingProperties: true, logger: false });
    formats.default(ajv).compile(schema);
  } catch (error) {
    throw refuse(`cannot be used: ${messageOf(error).replace('strict mode: ', '')}`);
  }
  return schema;
}

function optionalKeys({ properties, required }: SchemaObject): string[] {
  return Object.entries(isObject(properties) ? properties : {})
    .filter(([key, schema]) => isObject(schema) && Object.keys(schema).length > 0 && ![required].flat().includes(key))
    .map(([key]) => key);
}
