package dev.doorbuster.system.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpHeaders;
import java.time.Instant;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What a request got. The assertions quote the whole exchange when they fail. */
public record Answer(String request, int status, HttpHeaders headers, String body) {
    public Answer is(int expected) {
        assertThat(status).as("%s", this).isEqualTo(expected);
        return this;
    }

    public Answer isRefused(int expectedStatus, String code) {
        assertThat(is(expectedStatus).text("code")).as("%s", this).isEqualTo(code);
        return this;
    }

    public Answer isRefused(String code) {
        return isRefused(409, code);
    }

    public Answer isNotFound() {
        return isRefused(404, "NOT_FOUND");
    }

    public Answer isInvalid(String cause) {
        assertThat(isRefused(400, "INVALID_REQUEST").text("detail"))
                .as("%s", this)
                .containsIgnoringCase(cause);
        return this;
    }

    /** Compares as text, so that a number may be given as an {@code int} or a {@code long}. */
    public Answer has(String field, Object expected) {
        assertThat(text(field)).as("%s of %s", field, this).isEqualTo(String.valueOf(expected));
        return this;
    }

    /** The refusal's code, or the status of a success. */
    public String outcome() {
        return status < 400 ? String.valueOf(status) : text("code");
    }

    public JsonNode json() {
        return JsonMapper.shared().readTree(body);
    }

    /** A field by its path, such as {@code lines/0/sku}. */
    public String text(String field) {
        return field(field).asString();
    }

    public long number(String field) {
        return field(field).longValue();
    }

    public boolean flag(String field) {
        return field(field).booleanValue();
    }

    public Instant time(String field) {
        return Instant.parse(text(field));
    }

    public String header(String name) {
        return headers.firstValue(name).orElse("");
    }

    private JsonNode field(String path) {
        JsonNode value = json().at("/" + path);
        assertThat(value.isMissingNode())
                .withFailMessage("No %s in %s", path, this)
                .isFalse();
        return value;
    }

    @Override
    public String toString() {
        return request + " -> " + status + " " + body.substring(0, Math.min(body.length(), 1000));
    }
}
