import type { BodyDescription } from './body.ts';

/** A format whose calls each stand between two markers. */
export interface TaggedFormat {
  opener: string;
  /** It is empty where a call ends with its body. */
  closer: string;
  /** What stands between the markers. */
  body: BodyDescription;
  /** Text before the opener in which `{{name}}` announces the tool. The reader does not need it. */
  header?: string;
  /** A reply holds one call at most. */
  single?: boolean;
  /** Whitespace that the model writes inside each marker. */
  padding?: string;
  /** What the model writes between two calls. */
  separator?: string;
  /** Whitespace that the model may write before its first call. */
  lead?: string;
  /**
   * A regular expression for any whitespace and then one character. The opener opens a call only before a match or
   * a tool's name and a tag, and is prose elsewhere. Without it the opener always opens a call.
   */
  opensBefore?: string;
  /** Markdown's code fences and inline code hold no calls. */
  fences?: boolean;
  /** A named body with no opener is a call too, if it names a tool and a tag follows. */
  openerOptional?: boolean;
  /** Text around all the calls of a reply. */
  block?: { opener: string; closer: string };
  /** The texts of the format that are single tokens. The default is the openers and the closers. */
  markers?: readonly string[];
}
