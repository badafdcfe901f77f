package dev.doorbuster.system.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.harness.Project;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A client that was written against the last release's OpenAPI file must still work with today's. */
@Tag("slow")
class ReleasedApiTest {
    private static final YAMLMapper YAML = new YAMLMapper();

    private static JsonNode released;

    @BeforeAll
    static void readTheReleasedFile() throws IOException, InterruptedException {
        released = openApiIn(Release.LAST.sources());
    }

    @Test
    void todaysFileTakesNothingAway() {
        assertThat(ApiChanges.breaking(released, openApiIn(Project.ROOT))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            /paths                                        | /time       |                   | route /time is gone
            /paths/~1admin~1writer                        | put         |                   | /admin/writer put is gone
            /paths/~1products/get                         | parameters  | []                | query limit is gone
            /paths/~1sales~1{id}~1entry/post/responses    | 202         |                   | post 202 is gone
            /paths/~1sales~1{id}~1entry/post/requestBody  | required    | true              | body is now required
            /components/parameters/Limit                  | required    | true              | query limit is now required
            /components/responses/AnyRoute/headers        | Retry-After |                   | Retry-After is gone
            /components/schemas/Order/properties          | payBy       |                   | payBy is gone
            /components/schemas/Purchase/properties       | sku         |                   | sku is gone
            /components/schemas/Purchase                  | required    | [quantity, sku]   | now requires sku
            /components/schemas/SaleTerms                 | required    | [campaign]        | post body application/json now requires campaign
            /components/schemas/Entry                     | required    | [purchaseUrl]     | may now lack expiresAt
            /components/schemas/RefundStatus              | enum        | [DUE, DONE]       | has lost the value FAILED
            /components/schemas/Money                     | type        | string            | lines items total has another type
            """)
    void aBreakingChangeIsFound(String owner, String name, String value, String finding) {
        assertThat(ApiChanges.breaking(released, releasedWith(owner, name, value)))
                .anyMatch(line -> line.endsWith(finding));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /paths                                  | /new     | {get: {}}
            /components/schemas/Purchase/properties | note     | {type: string}
            /components/schemas/Purchase            | required | []
            /components/schemas/RefundStatus        | enum     | [DUE, DONE, FAILED, SENT]
            """)
    void anAdditionIsAllowed(String owner, String name, String value) {
        assertThat(ApiChanges.breaking(released, releasedWith(owner, name, value)))
                .isEmpty();
    }

    /** A copy in which one member has another value. Without a value, the member is removed. */
    private static JsonNode releasedWith(String owner, String name, String value) {
        JsonNode copy = released.deepCopy();
        ObjectNode object = copy.requiredAt(owner).asObject();
        if (value == null) {
            object.remove(name);
        } else {
            object.set(name, YAML.readTree(value));
        }
        return copy;
    }

    private static JsonNode openApiIn(Path project) {
        return YAML.readTree(project.resolve("docs/openapi.yaml"));
    }
}
