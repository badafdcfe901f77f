package dev.doorbuster.common.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Reads JSON strictly. It refuses unknown or repeated fields, {@code 1.5} or {@code "1"} for 1, and a time without
 * offset.
 */
public final class StrictJson {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .enable(EnumFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL))
            .addModule(new SimpleModule()
                    .addDeserializer(String.class, new TextReader())
                    .addKeyDeserializer(String.class, new NameReader())
                    .addDeserializer(Integer.class, new CountReader())
                    .addDeserializer(Instant.class, new TimeReader()))
            .build();

    private StrictJson() {}

    public static <T> T read(byte[] body, Class<T> type) {
        try {
            T value = MAPPER.readValue(body, type);
            if (value == null) {
                throw explain(null).raise();
            }
            return value;
        } catch (JacksonException e) {
            throw explain(e).raise();
        }
    }

    /** Names the field and what it should have been. */
    public static Problem explain(@Nullable Throwable fault) {
        if (!(fault instanceof JacksonException failure)) {
            return Problem.invalid("The body must be a JSON object.");
        }
        if (failure.getCause() instanceof ProblemException raised) {
            return raised.problem();
        }
        String field = failure.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining())
                .replaceFirst("^\\.", "");
        return Problem.invalid(describe(failure, field));
    }

    private static String describe(JacksonException failure, String field) {
        if (failure instanceof UnrecognizedPropertyException) {
            return field + " is not a known field";
        }
        if (failure instanceof InputCoercionException) {
            return field + " is out of range";
        }
        if (failure instanceof MismatchedInputException mismatch) {
            return field.isEmpty()
                    ? "The body must be one JSON object."
                    : field + " must be " + expected(mismatch.getTargetType());
        }
        return "The body is not valid JSON: " + failure.getOriginalMessage().replaceFirst(" *\\(.*\\[Source.*", "");
    }

    private static String expected(@Nullable Class<?> type) {
        if (type == null) {
            return "of another type";
        }
        if (type.isEnum()) {
            return "one of " + Arrays.toString(type.getEnumConstants());
        }
        return switch (type.getSimpleName()) {
            case "Integer", "Long", "int", "long" -> "a whole number";
            case "Boolean", "boolean" -> "true or false";
            case "String" -> "a string of valid Unicode";
            case "Instant" ->
                "an RFC 3339 time with an offset, such as 2030-06-18T00:00:00Z, in the years 0000 to 9999 of UTC";
            default -> Collection.class.isAssignableFrom(type) ? "an array" : "an object";
        };
    }

    /** A count may be left out, but an explicit {@code null} is a client's bug and must not turn into the default. */
    private static final class CountReader extends ValueDeserializer<Integer> {
        @Override
        public Integer deserialize(JsonParser parser, DeserializationContext context) {
            return parser.hasToken(JsonToken.VALUE_NUMBER_INT) ? parser.getIntValue() : getNullValue(context);
        }

        @Override
        public Integer getNullValue(DeserializationContext context) {
            return context.reportInputMismatch(Integer.class, "not a whole number");
        }

        @Override
        public @Nullable Object getAbsentValue(DeserializationContext context) {
            return null;
        }
    }

    /** Half a surrogate pair has no UTF-8 form, and would be stored as a question mark. */
    private static final class TextReader extends ValueDeserializer<String> {
        @Override
        public String deserialize(JsonParser parser, DeserializationContext context) {
            String text = parser.hasToken(JsonToken.VALUE_STRING) ? parser.getString() : null;
            return text != null && isUnicode(text) ? text : context.reportInputMismatch(String.class, "not text");
        }
    }

    /** As {@link TextReader}, for the keys of a map. */
    private static final class NameReader extends KeyDeserializer {
        @Override
        public Object deserializeKey(String key, DeserializationContext context) {
            return isUnicode(key) ? key : context.reportInputMismatch(String.class, "not text");
        }
    }

    public static boolean isUnicode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    /**
     * Reads only times that can be written and read again. {@code 9999-12-31T23:59:59-05:00} is in the year 10000 of
     * UTC, and RFC 3339 has no form for that.
     */
    private static final class TimeReader extends ValueDeserializer<Instant> {
        private static final Instant FIRST = Instant.parse("0000-01-01T00:00:00Z");
        private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999Z");

        @Override
        public Instant deserialize(JsonParser parser, DeserializationContext context) {
            String text = String.valueOf(parser.getString());
            try {
                Instant time = OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.MILLIS);
                // Java also reads signed years of any length, which RFC 3339 does not have.
                return text.matches("\\d{4}-.*") && !time.isBefore(FIRST) && !time.isAfter(LAST)
                        ? time
                        : context.reportInputMismatch(Instant.class, "out of range");
            } catch (DateTimeParseException e) {
                return context.reportInputMismatch(Instant.class, "not a time with an offset");
            }
        }
    }
}
