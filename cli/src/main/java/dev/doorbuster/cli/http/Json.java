package dev.doorbuster.cli.http;

import java.io.ByteArrayOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the body of an answer. */
public final class Json {
    private Json() {}

    /** A body that is not JSON, such as a proxy's error page, gives a node with no fields. */
    public static JsonNode orMissing(ByteArrayOutputStream body) {
        try {
            return JsonMapper.shared().readTree(body.toByteArray());
        } catch (JacksonException e) {
            return JsonMapper.shared().missingNode();
        }
    }
}
