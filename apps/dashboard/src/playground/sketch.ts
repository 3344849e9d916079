import {
  counted,
  InputError,
  KNIGHT_LIFE,
  parse,
  parseRule,
  type Pattern,
  type Rule,
  ruleName,
  writeRle,
} from '@knightlife/core';
import { messageOf } from '@knightlife/protocol';
import { MOST_PLAYED_CELLS } from '../board/use-playback.ts';

/** The playground's pattern and rule, beside the text of their fields. Bad text leaves them as they were. */
export interface Sketch {
  cells: Pattern;
  text: string;
  textProblem?: string;
  rule: Rule;
  ruleText: string;
  ruleProblem?: string;
  /** How often the pattern has been replaced whole. */
  pastes: number;
}

export const blankSketch: Sketch = {
  cells: [],
  text: '',
  rule: KNIGHT_LIFE,
  ruleText: ruleName(KNIGHT_LIFE),
  pastes: 0,
};

export function drawn(sketch: Sketch, cells: Pattern): Sketch {
  return {
    ...sketch,
    cells,
    text: cells.length > 0 ? writeRle(cells, sketch.rule) : '',
    textProblem: undefined,
  };
}

/** A text that names its rule brings that rule with it. */
export function pasted(sketch: Sketch, text: string): Sketch {
  try {
    const { cells, rule } = text.trim() ? parse(text, 'pattern') : { cells: [], rule: null };
    if (cells.length > MOST_PLAYED_CELLS) {
      throw new InputError(
        `this has more than ${counted(MOST_PLAYED_CELLS, 'cell')}; use knightlife identify`,
      );
    }
    const own = rule && { rule, ruleText: ruleName(rule), ruleProblem: undefined };
    return { ...sketch, ...own, cells, text, textProblem: undefined, pastes: sketch.pastes + 1 };
  } catch (error) {
    return { ...sketch, text, textProblem: messageOf(error) };
  }
}

/** The pattern starts again, and its text is rewritten to name the new rule. */
export function ruled(sketch: Sketch, ruleText: string): Sketch {
  try {
    const next = { ...sketch, rule: parseRule(ruleText), ruleText, ruleProblem: undefined };
    return sketch.textProblem ? next : drawn(next, sketch.cells);
  } catch (error) {
    return { ...sketch, ruleText, ruleProblem: messageOf(error) };
  }
}
