import type { ComponentChildren, VNode } from 'preact';

export interface Column<Row> {
  name: string;
  /** `number` is set flush right; `wide` takes the spare room, and a line of its own on a phone. */
  style?: 'number' | 'wide';
  cell: (row: Row) => ComponentChildren;
}

interface Props<Row> {
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  keyOf: (row: Row) => string | number;
}

/** On a phone each row becomes a small card, whose cells are labelled from `data-name`. */
export function Table<Row>({ columns, rows, keyOf }: Props<Row>): VNode {
  return (
    <div class="card table">
      <table>
        <thead>
          <tr>
            {columns.map(({ name, style }) => (
              <th key={name} scope="col" class={style}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={keyOf(row)}>
              {columns.map(({ name, style, cell }) => (
                <td key={name} class={style} data-name={name}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
