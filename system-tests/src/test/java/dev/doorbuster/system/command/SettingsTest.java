package dev.doorbuster.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.harness.ExtraInstance;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource({"gateway, DOORBUSTER_JWT_SECRET", "seckill, DOORBUSTER_ENTRY_SECRET", "order, DOORBUSTER_WEBHOOK_SECRET"
    })
    @Tag("slow")
    void aServiceWithoutItsSecretDoesNotStartAndNamesIt(String service, String secret) throws IOException {
        Consumer<Map<String, String>> forget = settings -> settings.remove(secret);
        try (ExtraInstance instance =
                service.equals("gateway") ? ExtraInstance.gateway(forget) : ExtraInstance.of(service, forget)) {
            assertThat(instance.awaitFailure()).contains(secret);
        }
    }
}
