package dev.doorbuster.common.identity;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** One line of JSON for each change that an admin asked for, from the service that made or refused it. */
public final class AdminLog {
    private static final Logger log = LoggerFactory.getLogger("doorbuster.admin");
    /** Unicode has line breaks and text reversal of its own, with which a name could pose as another line. */
    private static final ObjectWriter ASCII = JsonMapper.shared().writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

    /** The line about an erasure must not keep the id that was erased. */
    private static final Pattern BUYER_ID = Pattern.compile("(?s)^(" + Access.BUYER + ").*");

    private AdminLog() {}

    public static void write(Caller admin, String method, String path, int status, @Nullable String createdId) {
        ObjectNode line = JsonMapper.shared()
                .createObjectNode()
                .put("by", admin.id())
                .put("method", method)
                .put("path", BUYER_ID.matcher(path).replaceFirst("$1***"))
                .put("status", status);
        if (createdId != null) {
            line.put("id", createdId);
        }
        // The message is all that the text format shows. In JSON, its members are fields of the line too.
        LoggingEventBuilder event = log.atInfo();
        for (var member : line.properties()) {
            JsonNode value = member.getValue();
            event = event.addKeyValue(member.getKey(), value.isInt() ? value.numberValue() : value.asString());
        }
        // DEL is the one control character that JSON leaves as it is.
        event.log("{}", ASCII.writeValueAsString(line).replace("\177", "\\u007F"));
    }
}
