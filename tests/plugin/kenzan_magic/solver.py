"""A general solver."""

from kenzan.solvers.general import AllDifferent, GeneralSolver, lower


class Chronological(GeneralSolver):
    """Assigns the variables in order, and checks each constraint once it has all its values."""

    def assignments(self, model, run, limit):
        lowered = lower(model, tick=run.tick)
        due = [[] for _ in range(len(lowered.domains) + 1)]
        for constraint in lowered.constraints:
            parts = [constraint]
            if isinstance(constraint, AllDifferent):
                scope = sorted(constraint.scope)
                parts = [AllDifferent(tuple(scope[:end])) for end in range(2, len(scope) + 1)]
            for part in parts:
                due[max(part.scope, default=-1) + 1].append(part)

        def extensions(values):
            run.tick()
            if not all(constraint.holds(values) for constraint in due[len(values)]):
                return
            if len(values) == len(lowered.domains):
                yield values
                return
            for value in lowered.domains[len(values)]:
                yield from extensions([*values, value])

        seen = set()
        for values in extensions([]):
            if (answer := tuple(values[v] for v in model.answer)) not in seen:
                seen.add(answer)
                yield values
