// Interprets the formulas of formulas.py. A scope is a Map of the parameters and loop variables.

class Interpreter {
  // A table reads no name, so it is built only once.
  static #tables = new WeakMap();
  #defined = new Map();

  // `names` is a Map of the kind's own values and functions.
  constructor(definitions, names) {
    this.definitions = new Map(Object.entries(definitions));
    this.names = names;
  }

  // Whether the rule is false already, whatever the unknown values turn out to be.
  isBroken({ formula, written }) {
    const scope = new Map();
    for (const [name, tree] of Object.entries(written)) {
      scope.set(name, this.#referredTo(this.#value(tree, scope)));
    }
    try {
      return truthOf(this.#value(formula, scope)) === false;
    } catch (error) {
      if (error instanceof NoValue) return true;
      throw error;
    }
  }

  // In a rule's value, text such as r1c1 or q[0] stands for what it names.
  #referredTo(written) {
    if (Array.isArray(written)) return written.map((item) => this.#referredTo(item));
    if (!isText(written) || !/^\w+(\[-?\d{1,9}\])*$/.test(written)) return written;
    const [word, ...indices] = written.replaceAll("]", "").split("[");
    const isValue = (name) => this.names.has(name) || this.definitions.get(name)?.isData;
    const name = [word, word.toLowerCase()].find(isValue);
    try {
      insist(name);
      const value = indices.map(BigInt).reduce(itemAt, this.#named(name, new Map()));
      return typeof value === "function" ? written : value;
    } catch (error) {
      if (error instanceof NoValue) return written;
      throw error;
    }
  }

  #value([form, ...parts], scope) {
    const of = (part) => this.#value(part, scope);
    switch (form) {
      case "constant":
        return parts[0];
      case "number":
        return BigInt(parts[0]);
      case "name":
        return this.#named(parts[0], scope);
      case "list":
        return parts.map(of);
      case "table":
        if (!Interpreter.#tables.has(parts[0])) Interpreter.#tables.set(parts[0], of(parts[0]));
        return Interpreter.#tables.get(parts[0]);
      case "mapping": {
        const pairs = parts.map((pair) => pair.map(of));
        return pairs.every(([key]) => isSettled(key)) ? mappingOf(pairs) : UNKNOWN;
      }
      case "lambda":
        return this.#function(parts[0], parts[1], new Map(scope));
      case "not":
        return calculated("Sub", 1n, asCondition(of(parts[0])));
      case "arithmetic":
        return calculated(parts[0], of(parts[1]), of(parts[2]));
      case "and":
      case "or":
        return firstDecisive(this.#inTurn(parts, scope), form === "or");
      case "compare":
        return asCondition(firstDecisive(this.#links(parts, scope), false));
      case "if": {
        const truth = truthOf(of(parts[0]));
        return truth === null ? UNKNOWN : of(parts[truth ? 1 : 2]);
      }
      case "item":
        return itemAt(...parts.map(of));
      case "slice":
        return sliceOf(...parts.map(of));
      case "comprehension":
      case "generator": {
        const items = [];
        for (const item of this.#loop(parts, scope)) if (items.push(item) && item === MORE) break;
        return items;
      }
      case "call":
        return this.#call(parts, scope);
      default:
        throw new Error(`no such form: ${form}`);
    }
  }

  #named(name, scope) {
    if (scope.has(name)) return scope.get(name);
    const definition = this.definitions.get(name);
    if (!definition) return this.names.has(name) ? this.names.get(name) : FUNCTIONS[name];
    if (definition.parameters.length) return this.#callable(name, new Map());
    if (!this.#defined.has(name)) this.#defined.set(name, this.#value(definition.body, new Map()));
    return this.#defined.get(name);
  }

  // A number with a function's name does not hide the function.
  #callable(name, scope) {
    const definition = this.definitions.get(name);
    const defined = definition && this.#function(definition.parameters, definition.body, []);
    const found = [scope.get(name), defined, this.names.get(name)];
    return found.find((each) => typeof each === "function") ?? FUNCTIONS[name];
  }

  #function(parameters, body, outer) {
    return (_, ...args) => {
      insist(args.length === parameters.length);
      return this.#value(body, new Map([...outer, ...parameters.map((p, at) => [p, args[at]])]));
    };
  }

  #call([name, named, ...parts], scope) {
    if ((name === "all" || name === "any") && parts[0][0] === "generator") {
      return asCondition(firstDecisive(this.#loop(parts[0].slice(1), scope), name === "any"));
    }
    const of = (part) => this.#value(part, scope);
    const args = parts.flatMap((part) =>
      part[0] === "starred" ? itemsOf(of(part[1])) : [of(part)],
    );
    if (args.includes(MORE)) return UNKNOWN;
    const keywords = Object.entries(named).map(([key, part]) => [key, of(part)]);
    return this.#callable(name, scope)(Object.fromEntries(keywords), ...args);
  }

  *#inTurn(parts, scope) {
    for (const part of parts) yield this.#value(part, scope);
  }

  *#links([first, ...links], scope) {
    let left = this.#value(first, scope);
    for (const [operator, part] of links) {
      const right = this.#value(part, scope);
      yield compared(operator, left, right);
      left = right;
    }
  }

  // Gives MORE wherever there may be items that it cannot tell.
  *#loop([body, [target, source, ...tests], ...inner], outer) {
    const scope = new Map(outer);
    for (const item of itemsOf(this.#value(source, outer))) {
      if (item !== MORE) assign(target, item, scope);
      const isTaken = item === MORE ? null : truthOf(this.#value(["and", ...tests], scope));
      if (isTaken === null) yield MORE;
      else if (isTaken && inner.length) yield* this.#loop([body, ...inner], scope);
      else if (isTaken) yield this.#value(body, scope);
    }
  }
}

function assign([form, ...parts], value, scope) {
  if (form === "name") return void scope.set(parts[0], value);
  const items = itemsOf(value);
  insist(isGrowing(items) || items.length === parts.length);
  parts.forEach((part, at) => assign(part, itemAt(items, BigInt(at)), scope));
}

// The label of the first of the game's formulas that is false already. `names` makes their Map.
function brokenFormula({ formulas, definitions }, names) {
  if (!formulas.length) return undefined;
  const interpreter = new Interpreter(definitions, names());
  return formulas.find((rule) => interpreter.isBroken(rule))?.label;
}
