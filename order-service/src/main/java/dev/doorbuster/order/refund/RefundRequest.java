package dev.doorbuster.order.refund;

import dev.doorbuster.order.refund.Refund.Line;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * What an admin asks to have refunded. A field that is left out means "all". So a client's stray {@code null} is refused,
 * and never turns into a refund of everything.
 *
 * @param amount if left out, what was paid for {@code lines} or, without them, all that is left
 */
record RefundRequest(
        @Min(1) @JsonDeserialize(using = Amount.class) @Nullable
        Long amount,

        @NotNull Boolean restock,

        @Size(min = 1, max = 200) @JsonDeserialize(using = Lines.class) @Nullable
        List<@NotNull @Valid Line> lines) {
    private abstract static class AbsentButNotNull<T> extends ValueDeserializer<T> {
        @Override
        public T getNullValue(DeserializationContext context) {
            return context.reportInputMismatch(handledType(), "of another type");
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return null;
        }
    }

    static final class Amount extends AbsentButNotNull<Long> {
        @Override
        public Class<?> handledType() {
            return Long.class;
        }

        @Override
        public Long deserialize(JsonParser parser, DeserializationContext context) {
            return parser.hasToken(JsonToken.VALUE_NUMBER_INT) ? parser.getLongValue() : getNullValue(context);
        }
    }

    static final class Lines extends AbsentButNotNull<List<Line>> {
        @Override
        public Class<?> handledType() {
            return List.class;
        }

        @Override
        public List<Line> deserialize(JsonParser parser, DeserializationContext context) {
            return context.readValue(parser, context.getTypeFactory().constructCollectionType(List.class, Line.class));
        }
    }
}
