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
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** JSON without guessing: no unknown or repeated fields, no {@code 1.5} or {@code "1"} for 1, no time without offset. */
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
            case "Instant" -> "an RFC 3339 time with an offset, such as 2030-06-18T00:00:00Z";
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

    public static boolean isUnicode(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return UTF_8.newEncoder().canEncode(text);
            }
        }
        return true;
    }

    private static final class TimeReader extends ValueDeserializer<Instant> {
        @Override
        public Instant deserialize(JsonParser parser, DeserializationContext context) {
            String text = parser.getString();
            try {
                // Java also reads signed years of any length, which RFC 3339 does not have.
                if (text != null && text.matches("\\d{4}-.*")) {
                    return OffsetDateTime.parse(text).toInstant().truncatedTo(ChronoUnit.MILLIS);
                }
            } catch (DateTimeParseException e) {
                return context.reportInputMismatch(Instant.class, "not a time with an offset");
            }
            return context.reportInputMismatch(Instant.class, "not a time");
        }
    }
}
