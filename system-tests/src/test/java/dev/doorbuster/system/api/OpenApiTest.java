package dev.doorbuster.system.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Contract;
import dev.doorbuster.system.client.Contract.Operation;
import dev.doorbuster.system.client.Request;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.stereotype.Controller;
import org.springframework.util.ClassUtils;
import org.springframework.web.bind.annotation.RequestMapping;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

class OpenApiTest {
    @Test
    void theFileHasExactlyTheRoutesOfTheServices() {
        // The gateway's own, whose classes cannot be loaded here.
        Set<String> routes = new TreeSet<>(Set.of(
                "GET /api/v1/time",
                "GET /api/v1/storefront",
                "POST /api/v1/demo/tokens",
                "GET /api/v1/admin/me",
                "GET /api/v1/admin/diagnosis/gateway",
                "GET /api/v1/admin/limits",
                "PUT /api/v1/admin/limits",
                "GET /api/v1/admin/blocklist",
                "PUT /api/v1/admin/blocklist"));
        Stream.of("seckill", "order", "inventory", "cart")
                .flatMap(OpenApiTest::controllers)
                .flatMap(OpenApiTest::routes)
                .filter(route -> route.contains(" /api/"))
                .forEach(routes::add);

        assertThat(Contract.operations().map(OpenApiTest::route)).containsExactlyInAnyOrderElementsOf(routes);
    }

    @Test
    void everyCodeThatARouteNamesIsAnErrorCode() {
        JsonNode file = new YAMLMapper().readTree(Contract.FILE);
        Stream<JsonNode> refusals = Stream.concat(
                file.at("/components/responses").valueStream(),
                Contract.operations()
                        .flatMap(operation ->
                                operation.definition().get("responses").propertyStream())
                        .filter(response -> response.getKey().startsWith("4"))
                        .map(Map.Entry::getValue));
        Set<String> known = new TreeSet<>();
        Stream.of("ErrorCode", "OrderStatus")
                .forEach(name ->
                        file.at("/components/schemas/" + name + "/enum").forEach(value -> known.add(value.asString())));

        assertThat(refusals.flatMap(refusal -> Pattern.compile("`([A-Z_]+)`")
                                .matcher(refusal.path("description").asString(""))
                                .results())
                        .map(word -> word.group(1)))
                .contains("SOLD_OUT")
                .isSubsetOf(known);
    }

    @Test
    void exactlyTheRoutesThatTheFileCallsPublicAreOpenToAll() {
        assertThat(Contract.operations())
                .allSatisfy(operation -> assertThat(
                                Access.of(operation.method(), Contract.BASE + operation.path()) != Access.PUBLIC)
                        .as("%s needs a token", operation)
                        .isEqualTo(operation.needsToken()));
    }

    @Test
    void theGatewayServesTheFileAndAPageToBrowseIt() throws IOException {
        Request get = Caller.anonymous().get("");

        assertThat(get.path("/docs/openapi.yaml").sendUnchecked().is(200).body())
                .isEqualTo(Files.readString(Contract.FILE));
        Answer page = get.path("/docs").sendUnchecked().is(200);
        assertThat(page.body()).contains("openapi.yaml");
        List<String> assets = Pattern.compile("(?:src|href)=\"(/[^\"]+)\"")
                .matcher(page.body())
                .results()
                .map(link -> link.group(1))
                .toList();
        assertThat(assets)
                .isNotEmpty()
                .allSatisfy(asset -> get.path(asset).sendUnchecked().is(200));
    }

    @Test
    void theGatewayTellsTheTimeUncached() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.MILLIS);

        Answer time = Caller.anonymous().get("/time").send().is(200);

        assertThat(time.time("now")).isBetween(before, Instant.now());
        assertThat(time.number("epochMillis")).isEqualTo(time.time("now").toEpochMilli());
        assertThat(time.header("Cache-Control")).contains("no-store");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | json         | {"now":"2030-01-01T00:00:00Z","epochMillis":1,"zone":"UTC"} | 'zone'
            200 | json         | {"now":"2030-01-01T00:00:00Z"}                              | epochMillis
            200 | json         | {"now":"soon","epochMillis":1}                              | date-time
            500 | problem+json | {"status":500,"code":"UNAVAILABLE","detail":"x"}            | Undocumented status
            400 | problem+json | {"status":400,"code":"SOLD_OUT","detail":"x"}               | Undocumented code
            400 | problem+json | {"status":400,"code":"ODD","detail":"x"}                    | enumeration
            400 | json         | {"status":400,"code":"INVALID_REQUEST","detail":"x"}        | media type
            """)
    void anAnswerThatDiffersFromTheFileFailsATest(int status, String type, String body, String complaint) {
        HttpHeaders headers =
                HttpHeaders.of(Map.of("Content-Type", List.of("application/" + type)), (name, value) -> true);

        assertThatThrownBy(() -> Contract.check("GET", "/api/v1/time", "", new Answer("", status, headers, body)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(complaint);
    }

    private static String route(Operation operation) {
        return withoutNames(operation.method() + " " + Contract.BASE + operation.path());
    }

    private static Stream<Class<?>> controllers(String service) {
        // Overridden so that conditional controllers, such as demo mode's, are found too.
        var scanner = new ClassPathScanningCandidateComponentProvider(false) {
            @Override
            protected boolean isCandidateComponent(MetadataReader reader) {
                return reader.getAnnotationMetadata().isAnnotated(Controller.class.getName());
            }
        };
        return scanner.findCandidateComponents("dev.doorbuster." + service).stream()
                .map(bean -> ClassUtils.resolveClassName(bean.getBeanClassName(), null));
    }

    private static Stream<String> routes(Class<?> controller) {
        List<String> routes = new ArrayList<>();
        for (var handler : controller.getDeclaredMethods()) {
            RequestMapping mapping = AnnotatedElementUtils.findMergedAnnotation(handler, RequestMapping.class);
            if (mapping != null) {
                assertThat(mapping.method()).as("HTTP method of %s", handler).hasSize(1);
                paths(controller)
                        .forEach(prefix -> paths(handler)
                                .forEach(path -> routes.add(withoutNames(mapping.method()[0] + " " + prefix + path))));
            }
        }
        return routes.stream();
    }

    private static List<String> paths(AnnotatedElement element) {
        RequestMapping mapping = AnnotatedElementUtils.findMergedAnnotation(element, RequestMapping.class);
        return mapping == null || mapping.path().length == 0 ? List.of("") : List.of(mapping.path());
    }

    private static String withoutNames(String route) {
        return route.replaceAll("\\{[^/]+}", "{}");
    }
}
