package dev.doorbuster.system.edge;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.cli.host.Nginx;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.system.branding.Pictures;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.Crowd;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.ExtraProcess;
import dev.doorbuster.system.harness.Packaged;
import dev.doorbuster.system.harness.Project;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs deploy/nginx.conf with nothing changed but its ports. */
@Tag("slow")
class NginxTest extends EdgeTest {
    @TempDir
    Path folder;

    private Nginx nginx;

    @AfterEach
    void stopNginx() {
        nginx.close();
    }

    @Test
    @Packaged
    void aSaleGoesOnWhenOneOfTwoGatewaysIsKilled() throws IOException, InterruptedException {
        // All buyers reach nginx from one address.
        limits("{\"perAddress\":{\"perSecond\":10000,\"burst\":10000}}").send().is(200);
        try (ExtraProcess doomed = ExtraProcess.of("gateway", settings -> {})) {
            URI front = start(TestStack.gateway(), doomed.awaitReady());
            Sale sale = shop.saleOf(300).create();

            List<Answer> answers = Crowd.atOnce(600, i -> {
                if (i == 250) {
                    doomed.kill();
                }
                return Caller.buyer().at(front).asksFor(1, sale);
            });

            assertThat(outcomes(answers)).isEqualTo(Map.of("202", 300L, "SOLD_OUT", 300L));
            assertThat(outcomes(burst(20, i -> ann.at(front).get("/orders")))).containsOnlyKeys("200");
        }
    }

    @Test
    void publicJsonIsCachedForASecondAndACrowdCausesOneRequest() throws IOException, InterruptedException {
        URI front = start(TestStack.gateway(), TestStack.gateway());
        Sale sale = shop.saleOf(1).create();
        Product product = sale.product();

        for (String path : List.of("/sales/" + sale.id(), "/products/" + product.sku(), "/sales")) {
            Request read = visitor.at(front).get(path);
            Instant start = Instant.now();
            List<Answer> answers = Crowd.atOnce(100, i -> read.sendOnce().is(200));
            long passedOn = answers.stream()
                    .filter(answer -> !answer.header("X-Cache").matches("HIT|UPDATING"))
                    .count();

            assertThat(passedOn)
                    .isBetween(1L, Duration.between(start, Instant.now()).toSeconds() + 2);
            assertThat(answers.get(0).header("Cache-Control")).contains("public", "max-age=1");
            read.at(TestStack.gateway())
                    .header("If-None-Match", answers.get(0).header("ETag"))
                    .sendOnce()
                    .is(304);
        }

        Crowd.atOnce(20, i -> {
            Request read = visitor.at(front).get("/sales").header("X-Request-Id", "reader-" + i);
            return assertThat(read.sendOnce().header("X-Request-Id")).isEqualTo("reader-" + i);
        });
        assertThat(visitor.at(front)
                        .get("/orders")
                        .header("X-Request-Id", "a b")
                        .send()
                        .text("requestId"))
                .matches("[0-9a-f]{32}");
        product.saving("Renamed").send().is(200);
        eventually(() -> assertThat(visitor.at(front)
                        .get("/products/" + product.sku())
                        .send()
                        .text("title"))
                .isEqualTo("Renamed"));
        assertThat(ann.at(front).get("/orders").send().is(200).header("X-Cache"))
                .isEmpty();
    }

    @Test
    void aQueueAndItsShuffleAreCachedToo() throws IOException, InterruptedException {
        URI front = start(TestStack.gateway(), TestStack.gateway());
        Sale sale = shop.saleOf(1).with("mode", "QUEUE").create();

        for (String document : List.of("/queue", "/draw")) {
            Request read = visitor.at(front).get("/sales/" + sale.id() + document);
            eventually(() -> assertThat(read.send().is(200).header("X-Cache")).isEqualTo("HIT"));
        }
    }

    @Test
    void withoutAnyGatewayItServesFilesTheTimeAndProblems() throws IOException, InterruptedException {
        Files.writeString(Files.createDirectory(folder.resolve("html")).resolve("index.html"), "<h1>Shop</h1>");
        URI nobody = URI.create("http://127.0.0.1:" + ExtraInstance.freePort());
        Caller browser = visitor.at(start(nobody, nobody));

        Answer page = browser.get("").path("/").sendUnchecked().is(200);
        Answer time = browser.get("/time").sendOnce().is(200);

        assertThat(page.header("Content-Type") + page.body()).isEqualTo("text/html<h1>Shop</h1>");
        assertThat(time.time("now")).isEqualTo(Instant.ofEpochMilli(time.number("epochMillis")));
        assertThat(time.time("now")).isBetween(Instant.now().minusSeconds(30), Instant.now());
        assertThat(time.header("Cache-Control")).isEqualTo("no-store");
        assertThat(browser.get("/products")
                        .sendOnce()
                        .isRefused(503, "UNAVAILABLE")
                        .header("Retry-After"))
                .isEqualTo("1");
        browser.get("/products/%00").sendUnchecked().isInvalid("malformed");
        browser.post("/webhooks/payments").body(" ".repeat(262_145)).sendOnce().isRefused(413, "TOO_LARGE");
    }

    @Test
    void bothImportsMayBeLargerThanOtherBodies() throws IOException, InterruptedException {
        Caller operator = admin.at(start(TestStack.gateway(), TestStack.gateway()));

        Map.of("products", "sku,price", "shipments", "order,tracking")
                .forEach((kind, header) -> operator.post("/admin/" + kind + "/import")
                        .body(header + "\n".repeat(262_145))
                        .header("Content-Type", "text/csv")
                        .sendOnce()
                        .is(200));
    }

    @Test
    void aPictureMayBeLargerTooAndIsCached() throws IOException, InterruptedException {
        URI front = start(TestStack.gateway(), TestStack.gateway());

        String url = Pictures.uploadInChunks(admin.at(front), Pictures.newPng(400, 400))
                .is(201)
                .text("url");

        assertThat(Pictures.download(front, url).getWidth()).isEqualTo(400);
        assertThat(visitor.at(front).get("").path(url).send().header("X-Cache")).isEqualTo("HIT");
        Pictures.uploadInChunks(admin.at(front), new byte[Bounds.PICTURE_BYTES + 1])
                .isRefused(413, "TOO_LARGE");
    }

    @Test
    void thePagesAllowTheMostPictureHostsThatAnAdminCanSet() throws IOException, InterruptedException {
        URI front = start(TestStack.gateway(), TestStack.gateway());
        List<String> hosts = IntStream.range(10, 30)
                .mapToObj(number -> "https://" + "a".repeat(110) + number + ".example")
                .toList();
        Request save = admin.at(front).put("/admin/shop");
        try {
            save.json(Map.of("imageOrigins", hosts)).send().is(200);

            for (String page : List.of("/", "/index.html", "/admin/")) {
                Answer answer = visitor.at(front).get("").path(page).sendOnceUnchecked();
                assertThat(answer.is(200).headers().allValues("Content-Security-Policy"))
                        .singleElement()
                        .asString()
                        .contains(hosts);
            }
        } finally {
            save.body("{}").send().is(200);
        }
    }

    @Test
    void whereTheGatewaysServeNoFilesThePagesComeFromItsOwnCopy() throws IOException, InterruptedException {
        Files.writeString(Files.createDirectories(folder.resolve("html/admin")).resolve("index.html"), "Console");
        try (ExtraInstance gateway =
                ExtraInstance.gateway(settings -> settings.put("DOORBUSTER_STOREFRONT", "false"))) {
            URI front = start(gateway.awaitReady(), gateway.awaitReady());

            for (String page : List.of("/admin/", "/admin/index.html")) {
                Answer answer = visitor.at(front).get("").path(page).sendOnceUnchecked();
                assertThat(answer.is(200).body()).isEqualTo("Console");
                assertThat(answer.header("Content-Security-Policy")).contains("img-src 'self' data:;");
            }
        }
    }

    private URI start(URI first, URI second) throws IOException, InterruptedException {
        String shipped = Files.readString(Project.ROOT.resolve("deploy/nginx.conf"));
        Map<String, Integer> gateways = Map.of("127.0.0.1:8080 ", first.getPort(), "127.0.0.1:8082 ", second.getPort());
        assertThat(shipped).contains(gateways.keySet()).contains("127.0.0.1:8000;");
        nginx = Nginx.start(
                folder,
                port -> {
                    String configuration = shipped.replace("127.0.0.1:8000;", "127.0.0.1:" + port + ";");
                    for (var gateway : gateways.entrySet()) {
                        configuration =
                                configuration.replace(gateway.getKey(), "127.0.0.1:" + gateway.getValue() + " ");
                    }
                    return configuration;
                },
                System.out);
        return URI.create("http://127.0.0.1:" + nginx.port());
    }
}
