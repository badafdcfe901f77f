package dev.doorbuster.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.harness.Project;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServingTest {
    @ParameterizedTest
    @CsvSource({
        "/, index.html, text/html",
        "/admin/, admin/index.html, text/html",
        "/texts/zh.js, texts/zh.js, javascript",
        "/icon.svg, icon.svg, image/svg+xml"
    })
    void aFileIsServedAsItIsUnderAStrictPolicy(String path, String file, String type) throws IOException {
        Answer answer = get(path).sendUnchecked().is(200);

        assertThat(answer.body()).isEqualTo(Files.readString(Project.ROOT.resolve("storefront/public/" + file)));
        assertThat(answer.header("Content-Type")).contains(type);
        assertThat(answer.header("Content-Security-Policy")).startsWith("default-src 'none'; script-src 'self';");
        assertThat(answer.header("Cache-Control"))
                .isEqualTo(type.equals("text/html") ? "no-cache" : "max-age=60, public");
        get(path).header("If-None-Match", answer.header("ETag")).sendUnchecked().is(304);
    }

    @Test
    void aFileIsCompressedOnlyForThoseWhoAccept() {
        assertThat(encodingFor("br, gzip;q=0.8")).isEqualTo("gzip");
        assertThat(encodingFor("gzip;q=0, br")).isEmpty();
    }

    @Test
    void theConsoleIsFoundWithoutItsSlash() {
        assertThat(get("/admin").sendUnchecked().is(308).header("Location")).isEqualTo("/admin/");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"/nothing.js", "/css", "/css/", "/gateway.yaml", "/../gateway.yaml", "/%2e%2e/gateway.yaml"})
    void whatIsNoFileOfTheSiteGetsAProblemDocument(String path) {
        assertThat(get(path).sendUnchecked().outcome()).isIn("NOT_FOUND", "INVALID_REQUEST");
    }

    private static String encodingFor(String accepted) {
        return get("/css/base.css")
                .header("Accept-Encoding", accepted)
                .sendUnchecked()
                .is(200)
                .header("Content-Encoding");
    }

    private static Request get(String path) {
        return Caller.anonymous().get("").path(path);
    }
}
