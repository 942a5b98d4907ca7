import { shrinkItems } from './collections.ts';
import type { Draw } from './draw.ts';
import type { Field } from './field.ts';
import { int } from './numbers.ts';
import { planCut, type Size, sized } from './size.ts';

/** Two vertices, numbered from 1, and the weight if there is one. */
export type Edge = [from: number, to: number, ...weight: number[]];

export interface GraphOptions {
  weight?: Field<number>;
  /** When set, `1 2` and `2 1` are different edges. */
  directed?: boolean;
  /** When set, all vertices are joined if directions are ignored. */
  connected?: boolean;
  /** When set, loops and repeated edges are allowed. */
  multi?: boolean;
}

/** The edges of a tree, a line each. `vertices` names a count. */
export function tree(vertices: string, { weight }: Pick<GraphOptions, 'weight'> = {}): Field<Edge[]> {
  return graph(
    vertices,
    sized(vertices, (count) => count - 1),
    { weight, connected: true },
  );
}

/** The edges of a graph, a line each. `vertices` names a count. */
export function graph(vertices: string, edgeCount: Size, options: GraphOptions = {}): Field<Edge[]> {
  const { weight, connected } = options;
  return {
    read(reader, scope, path) {
      const order = scope.lengthOf(vertices);
      const isNew = edgeFilter(options);
      const vertex = int(1, order);
      const edges = Array.from({ length: scope.lengthOf(edgeCount) }, (_, at): Edge => {
        reader.breakLine();
        const edge: Edge = [
          vertex.read(reader, scope, `${path}[${at}][0]`),
          vertex.read(reader, scope, `${path}[${at}][1]`),
        ];
        if (!isNew(edge))
          reader.fail(`${path}[${at}] ${edge[0] === edge[1] ? 'is a loop' : 'repeats an earlier edge'}`);
        if (weight) edge.push(weight.read(reader, scope, `${path}[${at}][2]`));
        return edge;
      });
      const apart = connected ? firstUnconnected(order, edges) : undefined;
      if (apart) reader.fail(`${path} must be connected, but no path joins vertices 1 and ${apart}`);
      return edges;
    },
    write(edges, writer) {
      for (const edge of edges) {
        writer.breakLine();
        for (const part of edge) writer.token(String(part));
      }
    },
    generate(draw, scope, name) {
      const edges = randomEdges(draw, scope.lengthOf(vertices), scope.lengthOf(edgeCount), options);
      return weight ? edges.map(([from, to]) => [from, to, weight.generate(draw, scope, name)]) : edges;
    },
    shrink: (edges, scope) =>
      shrinkItems(edges, function* ([from, to, value]): Generator<Edge> {
        if (weight) for (const lighter of weight.shrink(value, scope)) yield [from, to, lighter];
        if (from > to) yield weight ? [to, from, value] : [to, from];
      }),
    fit(edges, scope, cut) {
      const refit = ([from, to, value]: Edge): Edge => (weight ? [from, to, weight.fit(value, scope)] : [from, to]);
      if (cut?.count !== vertices) {
        const { start, surplus } = planCut(edges.length, edgeCount, scope, cut);
        return edges.toSpliced(start, surplus).map(refit);
      }
      const { start, surplus } = planCut(scope.lengthOf(vertices) + cut.removed, vertices, scope, cut);
      const kept = withoutVertices(edges, start + 1, surplus).filter(edgeFilter(options));
      // A vertex takes edges with it, so this is the one place where a count follows what it counts.
      if (typeof edgeCount === 'string') scope.holderOf(edgeCount).values[edgeCount] = kept.length;
      return kept.map(refit);
    },
  };
}

/** Accepts each edge that is allowed after those it has accepted before. */
function edgeFilter({ directed, multi }: GraphOptions): (edge: Edge) => boolean {
  const seen = new Set<string>();
  return ([from, to]) => {
    if (multi) return true;
    const key = directed || from < to ? `${from} ${to}` : `${to} ${from}`;
    return from !== to && seen.size < seen.add(key).size;
  };
}

class Components {
  private readonly leaders = new Map<number, number>();

  leaderOf(vertex: number): number {
    let leader = vertex;
    for (let next = this.leaders.get(leader); next !== undefined; next = this.leaders.get(leader)) {
      const skip = this.leaders.get(next) ?? next;
      this.leaders.set(leader, skip);
      leader = skip;
    }
    return leader;
  }

  /** Both are leaders. */
  merge(vertex: number, into: number): void {
    if (vertex !== into) this.leaders.set(vertex, into);
  }
}

function firstUnconnected(order: number, edges: Edge[]): number | undefined {
  const parts = new Components();
  for (const [from, to] of edges) parts.merge(parts.leaderOf(from), parts.leaderOf(to));
  for (let vertex = 2; vertex <= order; vertex++) if (parts.leaderOf(vertex) !== parts.leaderOf(1)) return vertex;
  return undefined;
}

/** Merges each dropped vertex into a neighbour, which keeps a tree a tree, and closes the gap in the numbering. */
function withoutVertices(edges: Edge[], first: number, count: number): Edge[] {
  const dropped = (vertex: number) => vertex >= first && vertex < first + count;
  const parts = new Components();
  const unmerged = edges.filter((edge) => {
    const [from, to] = [parts.leaderOf(edge[0]), parts.leaderOf(edge[1])];
    if (dropped(from)) parts.merge(from, to);
    else if (dropped(to)) parts.merge(to, from);
    return !dropped(from) && !dropped(to);
  });
  const renumber = (vertex: number) => (vertex >= first ? vertex - count : vertex);
  return unmerged.map(([from, to, ...rest]) => [renumber(parts.leaderOf(from)), renumber(parts.leaderOf(to)), ...rest]);
}

function randomEdges({ random }: Draw, order: number, wanted: number, options: GraphOptions): Edge[] {
  const isNew = edgeFilter(options);
  const edges: Edge[] = [];
  const add = (from: number, to: number) => edges.length < wanted && isNew([from, to]) && edges.push([from, to]);
  if (options.connected || random.chance(0.3)) {
    // Paths, stars and balanced trees are rare among uniform trees, and are what breaks solvers.
    const anyEarlier = (child: number) => random.int(1, child - 1);
    const parentOf = random.pick([
      anyEarlier,
      anyEarlier,
      (child: number) => child - 1,
      () => 1,
      (child: number) => child >> 1,
    ]);
    for (let child = 2; child <= order; child++) add(parentOf(child), child);
  }
  if (!options.multi && order * order <= 4 * wanted) {
    for (const pair of random.distinct(order * order, 0, order * order - 1))
      add(1 + Math.floor(pair / order), 1 + (pair % order));
  } else {
    while (edges.length < wanted) add(random.int(1, order), random.int(1, order));
  }
  const labels = random.distinct(order, 1, order);
  return random.shuffle(edges).map(([from, to]) => [labels[from - 1], labels[to - 1]]);
}
