package dev.doorbuster.common.identity;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Names a token's claim. A dot either steps into an object, as in {@code realm_access.roles}, or is part of a name, as
 * in {@code https://shop.example/roles}. The longest name that leads to a value is used.
 */
public record ClaimPath(String path) {

    /** The claim's value, or a missing node. */
    public JsonNode in(JsonNode claims) {
        return find(claims, path);
    }

    private static JsonNode find(JsonNode parent, String rest) {
        if (parent.has(rest)) {
            return parent.path(rest);
        }
        for (int dot = rest.lastIndexOf('.'); dot > 0; dot = rest.lastIndexOf('.', dot - 1)) {
            JsonNode child = parent.path(rest.substring(0, dot));
            JsonNode found = child.isObject() ? find(child, rest.substring(dot + 1)) : MissingNode.getInstance();
            if (!found.isMissingNode()) {
                return found;
            }
        }
        return MissingNode.getInstance();
    }
}
