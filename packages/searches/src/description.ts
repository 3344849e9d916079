import type { AnySpec, CommonStatus, ManifestHead, PatternEntry, Route, Verdict } from '@knightlife/protocol';
import type * as z from 'zod';

/** One thing that can be asked for: a subcommand of `search`, and a choice on the launch form. */
export interface Kind {
  /** The spec as a user gives it. Its fields that were made with `asked` become flags and form fields. */
  schema: z.ZodObject;
  label: string;
  summary: string;
  details?: string;
  /** Command lines, from the word after `search`. */
  examples: string[];
  /** The command's arguments, each with the field that it fills. Two fields are the sides of a box. */
  arguments?: Record<string, readonly string[]>;
  /** A field whose flag takes a range, to be tried in order until the verdict is `found`. */
  sweep?: string;
}

/** A paragraph, a table or a pattern. A heading that starts with `>` sets its column flush right. */
export type Block = string | { headings: string[]; rows: string[][] } | { rle: string };

/** Something to announce while a search runs. It keeps its key from one status to the next. */
export interface Find {
  key: string;
  words: string;
  isNotable: boolean;
  entry?: PatternEntry;
}

/** A status in words, for the terminal and the dashboard to lay out. */
export interface SearchReport {
  /** Of a search that asks whether something exists. */
  verdict?: { word: Verdict; meaning: string };
  /** What has been shown, in a few words. */
  outcome: string;
  /** What the rate counts, in the singular, and how many are done. */
  work: { noun: string; done: number };
  progress: string[];
  /** What is left unresolved so far. */
  open?: [label: string, count: number];
  finds: Find[];
  /** RLE of the best attempt so far. */
  partial?: string;
  facts: Record<string, string | null>;
  blocks: Block[];
  /** A command that takes the result further, without the program's name. */
  next?: { why: string; command: string };
}

/** The part of a family that runs everywhere, a browser included: what can be asked, and what it means. */
export interface Description<
  Spec extends AnySpec = AnySpec,
  Status extends CommonStatus = CommonStatus & { spec: Spec },
> {
  /** Where its kinds stand in the help and on the form. Without it, they come last. */
  position?: number;
  kinds: Record<Spec['kind'], Kind>;
  schemas: {
    /** As the ledger keeps it. Its hash is the search's id, so nothing about how it is run belongs here. */
    spec: z.ZodType<Spec>;
    unit: z.ZodType<object>;
    /** `commonStatus`, extended with what the plan's `summary` gives. */
    status: z.ZodType<Status>;
    /** `manifestHead`, extended with what the plan's `manifestBody` gives. */
    manifest: z.ZodType<ManifestHead & { spec: Spec }>;
    /** One part of a claim, on its way to the independent checker. */
    claim?: z.ZodType<object>;
    /** What `sample` takes and gives, for a family whose plan has a `timeLeft`. */
    sampleRequest?: z.ZodType<object>;
    sample?: z.ZodType<object>;
    /** The limits that a retry of holdouts may raise. */
    retry?: z.ZodRawShape;
  };
  /** Its own queries, which join the API. */
  routes?: Record<string, Route>;
  /** A spec in a few words, without its rule, such as "box 8x8 C4_4". */
  subject(spec: Spec): string;
  /** What a user should know before a launch, such as that the size will change, or that there is a cheaper way to ask. */
  remark?(requested: AnySpec): string | null;
  report(status: Status): SearchReport;
}
