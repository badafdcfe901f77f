package dev.doorbuster.system.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.TestStack;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    @ParameterizedTest
    @CsvSource({"gateway, DOORBUSTER_JWT_SECRET", "seckill, DOORBUSTER_ENTRY_SECRET", "order, DOORBUSTER_WEBHOOK_SECRET"
    })
    @Tag("slow")
    void aServiceWithoutItsSecretDoesNotStartAndNamesIt(String service, String secret) throws IOException {
        try (ExtraInstance instance = ExtraInstance.of(service, settings -> {
            Stream.of("seckill", "order", "inventory")
                    .forEach(name -> settings.put(
                            "DOORBUSTER_" + name.toUpperCase(Locale.ROOT) + "_URLS",
                            TestStack.instance(name, 0).toString()));
            settings.remove(secret);
        })) {
            assertThat(instance.awaitFailure()).contains(secret);
        }
    }
}
