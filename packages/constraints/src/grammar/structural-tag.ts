import { type Grammar, type JsonObject, type MemberSyntax, TenonError } from '@tenon/core';
import { isObject } from '@tenon/core/internal';
import type { Budget } from '../limits.ts';
import { escapePattern } from '../values/notation.ts';
import { invalid } from './invalid.ts';

const members = (before: string, between: string, after: string, excluded: string): MemberSyntax => ({
  before,
  between,
  after,
  separator: '',
  keyPattern: String.raw`[^\s"<>]([^\n"<>]*[^\s"<>])?`,
  rawStrings: { excludes: [excluded] },
});
const DSML = '｜DSML｜parameter';
/** The styles of `json_schema` that spell an object as tags. */
const STYLES = new Map<unknown, MemberSyntax>([
  ['qwen_xml', members('<parameter=', '>\n', '\n</parameter>\n', '</parameter>')],
  ['glm_xml', members('<arg_key>', '</arg_key><arg_value>', '</arg_value>', '</arg_value>')],
  [
    'deepseek_xml',
    {
      ...members(`<${DSML} name="`, '" string="false">', `</${DSML}>\n`, ''),
      rawStrings: { excludes: [`</${DSML}>`], between: '" string="true">' },
    },
  ],
]);

const literal = (text: string): Grammar => ({ type: 'literal', text });
const sequence = (...items: Grammar[]): Grammar => ({ type: 'sequence', items });
const choice = (options: Grammar[]): Grammar => ({ type: 'choice', options });
const repeat = (item: Grammar, min: number, max?: number): Grammar => ({ type: 'repeat', item, min, max });
const text = (triggers: readonly string[], next?: Grammar): Grammar => ({
  type: 'text',
  triggers: triggers.filter((trigger) => trigger !== '').map(escapePattern),
  next,
});

/** The grammar of a structural tag, in the old shape (`structures` and `triggers`) or the new one (`format`). */
export function readStructuralTag(tag: JsonObject, budget: Budget): Grammar {
  budget.serialize(tag, 'A structural tag');
  const root = new Format(tag, 'structural_tag', budget, 0);
  if (tag.format !== undefined) return root.child('format').grammar([]);
  const tags = root.children('structures').map((structure) => ({
    begin: structure.string('begin'),
    grammar: sequence(literal(structure.string('begin')), structure.value('schema'), literal(structure.string('end'))),
  }));
  return root.triggered(tags, []);
}

/** One object of a structural tag, with checked access to its members. */
class Format {
  readonly #fields: Record<string, unknown>;
  readonly #path: string;
  readonly #budget: Budget;
  readonly #depth: number;

  constructor(fields: unknown, path: string, budget: Budget, depth: number) {
    budget.check('depth', depth, 'A structural tag');
    if (!isObject(fields)) throw invalid(`${path} must be an object.`);
    this.#fields = fields;
    this.#path = path;
    this.#budget = budget;
    this.#depth = depth;
  }

  /** `ends` are the texts that close the enclosing tag, which free text must not run past. */
  grammar(ends: readonly string[]): Grammar {
    const { type } = this.#fields;
    const content = () => this.child('content').grammar(ends);
    const elements = () => this.children('elements').map((element) => element.grammar(ends));
    switch (type) {
      case 'const_string':
        return literal(this.string('value'));
      case 'regex':
        return { type: 'regex', pattern: this.string('pattern') };
      case 'grammar':
        return { type: 'gbnf', source: this.string('grammar') };
      case 'any_text':
        return text([...this.#strings('excludes'), ...ends]);
      case 'json_schema':
        return this.value('json_schema', this.#fields.style);
      case 'qwen_xml_parameter':
        return this.value('json_schema', 'qwen_xml');
      case 'sequence':
        return { type: 'sequence', items: elements() };
      case 'or':
        return choice(elements());
      case 'optional':
        return repeat(content(), 0, 1);
      case 'plus':
      case 'star':
        return repeat(content(), Number(type === 'plus'));
      case 'repeat':
        return repeat(content(), this.#integer('min'), this.#integer('max') < 0 ? undefined : this.#integer('max'));
      case 'tag':
        return this.#tag().grammar;
      case 'triggered_tags':
        return this.triggered(this.#tags(), ends);
      case 'tags_with_separator':
        return this.#separated();
      default:
        throw new TenonError(
          'unenforceable',
          `${this.#path} has the type ${JSON.stringify(type)}, which is not supported.`,
          {
            remedy: 'Use the types that describe text, and not tokens or dispatch.',
          },
        );
    }
  }

  triggered(tags: readonly { begin: string; grammar: Grammar }[], ends: readonly string[]): Grammar {
    const triggers = this.#strings('triggers');
    this.#budget.spend(tags.length * triggers.length);
    const stray = tags.find(({ begin }) => !triggers.some((trigger) => trigger !== '' && begin.startsWith(trigger)));
    if (stray) throw invalid(`No trigger of ${this.#path} starts the tag ${JSON.stringify(stray.begin)}.`);
    const tag: Grammar = { type: 'ref', name: 'tag' };
    const stops = [...triggers, ...this.#strings('excludes'), ...ends];
    const [prose, step] = [text(stops), text(stops, tag)];
    const { at_least_one: atLeastOne, stop_after_first: onlyOne } = this.#fields;
    const more = sequence(repeat(step, 0), prose);
    const root = onlyOne ? (atLeastOne ? tag : choice([prose, step])) : atLeastOne ? sequence(tag, more) : more;
    return { type: 'rules', rules: { tag: choice(tags.map(({ grammar }) => grammar)) }, root };
  }

  value(name: string, style: unknown = 'json'): Grammar {
    const schema = this.#fields[name];
    if (typeof schema !== 'boolean' && !isObject(schema)) throw this.#fault(name, 'a JSON Schema');
    const param = `${this.#path}.${name}`;
    if (style === 'json') return { type: 'value', schema, param };
    const spelled = STYLES.get(style);
    if (!spelled) throw this.#fault('style', `json, ${[...STYLES.keys()].join(', ')} or absent`);
    return { type: 'value', schema, param, syntax: { members: spelled } };
  }

  child(name: string): Format {
    return new Format(this.#fields[name], `${this.#path}.${name}`, this.#budget, this.#depth + 1);
  }

  children(name: string): Format[] {
    const list = this.#fields[name];
    if (!Array.isArray(list)) throw this.#fault(name, 'an array');
    return list.map(
      (item, index) => new Format(item, `${this.#path}.${name}[${index}]`, this.#budget, this.#depth + 1),
    );
  }

  string(name: string): string {
    const value = this.#fields[name];
    if (typeof value !== 'string') throw this.#fault(name, 'a string');
    return value;
  }

  #tag(): { begin: string; grammar: Grammar } {
    const begin = this.string('begin');
    const ends = Array.isArray(this.#fields.end) ? this.#strings('end') : [this.string('end')];
    return { begin, grammar: sequence(literal(begin), this.child('content').grammar(ends), choice(ends.map(literal))) };
  }

  #tags(): { begin: string; grammar: Grammar }[] {
    return this.children('tags').map((tag) => tag.#tag());
  }

  #separated(): Grammar {
    const tag: Grammar = { type: 'ref', name: 'tag' };
    const more = repeat(sequence(literal(this.string('separator')), tag), 0);
    const some = this.#fields.stop_after_first ? tag : sequence(tag, more);
    const rules = { tag: choice(this.#tags().map(({ grammar }) => grammar)) };
    return { type: 'rules', rules, root: this.#fields.at_least_one ? some : repeat(some, 0, 1) };
  }

  #strings(name: string): string[] {
    const list = this.#fields[name] ?? [];
    if (Array.isArray(list) && list.every((item) => typeof item === 'string')) return list;
    throw this.#fault(name, 'an array of strings');
  }

  #integer(name: string): number {
    const value = this.#fields[name];
    if (typeof value !== 'number' || !Number.isInteger(value)) throw this.#fault(name, 'a whole number');
    return value;
  }

  #fault(name: string, expected: string): TenonError {
    return invalid(`${this.#path}.${name} must be ${expected}.`);
  }
}
