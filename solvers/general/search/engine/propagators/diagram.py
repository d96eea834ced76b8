"""Small variables, none twice, spell a path from the root of a graph to an accepting node.

Automata and tables both take this form. Data: the root's offset, then the nodes. A node has three
marks, whether it accepts and a number of edges; an edge is a set of values and a node's offset.
"""

from .....compiled.jit import subroutine
from .. import layout as at
from ..domains import keep
from ..pointers import Words, words_at

# There are two marks for "leads to acceptance", since a node may lie in neighbouring layers.
_REACHED, _USEFUL, _ACCEPTS, _EDGE_COUNT, _EDGES = 0, 1, 3, 4, 5


@subroutine
def propagate(m: Words, scope: Words, arity: int, graph: Words) -> bool:
    layer_starts = words_at(m, m[at.SCRATCH])
    nodes = words_at(layer_starts, arity + 2)
    clock = m[at.CLOCK] + 1
    m[at.CLOCK] = clock + arity

    nodes[0], count = graph[0], 1
    layer_starts[0], layer_starts[1] = 0, 1
    for layer in range(arity):
        bits, mark = m[at.BITS + scope[layer]], clock + layer + 1
        for index in range(layer_starts[layer], layer_starts[layer + 1]):
            edges = words_at(graph, nodes[index] + _EDGES)
            for edge in range(graph[nodes[index] + _EDGE_COUNT]):
                target = edges[2 * edge + 1]
                if edges[2 * edge] & bits and graph[target + _REACHED] != mark:
                    graph[target + _REACHED] = mark
                    nodes[count] = target
                    count += 1
        layer_starts[layer + 2] = count
    m[at.WORK] -= 4 * count

    for index in range(layer_starts[arity], count):
        if graph[nodes[index] + _ACCEPTS]:
            graph[nodes[index] + _USEFUL + (arity & 1)] = clock + arity
    for layer in range(arity - 1, -1, -1):
        bits, supported = m[at.BITS + scope[layer]], 0
        useful, mark = words_at(graph, _USEFUL + (~layer & 1)), clock + layer + 1
        for index in range(layer_starts[layer], layer_starts[layer + 1]):
            edges, onward = words_at(graph, nodes[index] + _EDGES), 0
            for edge in range(graph[nodes[index] + _EDGE_COUNT]):
                onward |= edges[2 * edge] if useful[edges[2 * edge + 1]] == mark else 0
            if onward & bits:
                graph[nodes[index] + _USEFUL + (layer & 1)] = clock + layer
                supported |= onward
        if not keep(m, scope[layer], supported):
            return False
    return True
