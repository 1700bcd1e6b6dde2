"""What a program may rely on in an OpenAPI document, however its schemas are arranged."""

_ALTERNATIVES = ("oneOf", "anyOf")


class Document:
    def __init__(self, document):
        self._document = document
        self.operations = {
            f"{method.upper()} {path}": operation
            for path, item in document["paths"].items()
            for method, operation in item.items()
        }

    def offers(self, route):
        """Its name, parameters, statuses and media types, and the fields of every body."""
        operation = self.operations[route]
        found = {f"operationId {operation['operationId']}"}
        found |= {f"{each['in']} {each['name']}" for each in self._parameters(operation)}
        bodies = {"request": operation.get("requestBody", {}), **operation["responses"]}
        for name, body in bodies.items():
            for media, content in self._resolved(body).get("content", {}).items():
                found.add(f"{name} {media}")
                found |= set(self._fields(content.get("schema", {}), f"{name} {media} ", ()))
        return found

    def demands(self, route):
        """The parameters and the body's fields that every request must have."""
        operation = self.operations[route]
        found = {each["name"] for each in self._parameters(operation) if each.get("required")}
        body = self._resolved(operation.get("requestBody", {})).get("content", {})
        return found | self._required(body.get("application/json", {}).get("schema", {}))

    def _parameters(self, operation):
        return map(self._resolved, operation.get("parameters", ()))

    def _fields(self, schema, path, within):
        if not isinstance(schema, dict) or schema.get("$ref") in within:
            return
        if "$ref" in schema:
            yield from self._fields(self._resolved(schema), path, (*within, schema["$ref"]))
        for name, inner in schema.get("properties", {}).items():
            yield f"{path}.{name}"
            yield from self._fields(inner, f"{path}.{name}", within)
        for keyword in ("allOf", *_ALTERNATIVES):
            for inner in schema.get(keyword, ()):
                yield from self._fields(inner, path, within)
        yield from self._fields(schema.get("items"), f"{path}[]", within)
        yield from self._fields(schema.get("additionalProperties"), f"{path}.*", within)

    def _required(self, schema):
        schema = self._resolved(schema)
        found = set(schema.get("required", ())).union(*map(self._required, schema.get("allOf", ())))
        for keyword in schema.keys() & _ALTERNATIVES:
            found |= set.intersection(*map(self._required, schema[keyword]))
        return found

    def _resolved(self, node):
        if "$ref" not in node:
            return node
        found = self._document
        for step in node["$ref"].split("/")[1:]:
            found = found[step]
        return found


def breaks(then, now):
    """What a program written against one document would miss in the other."""
    then, now = Document(then), Document(now)
    found = [f"{route} is gone" for route in then.operations if route not in now.operations]
    for route in then.operations.keys() & now.operations.keys():
        found += [f"{route}: {each} is gone" for each in then.offers(route) - now.offers(route)]
        found += [f"{route} now needs {each}" for each in now.demands(route) - then.demands(route)]
    return sorted(found)
