package dev.doorbuster.system.provider;

import java.util.Comparator;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/**
 * Runs each {@link ProviderShopTest} after all other suites, which keep their order. Their shop keeps running once it has
 * started, and {@code Mysql.URL} names the shop of the first suite that uses it.
 */
public final class ProviderSuitesLast implements ClassOrderer {
    @Override
    public void orderClasses(ClassOrdererContext context) {
        context.getClassDescriptors()
                .sort(Comparator.comparing(suite -> ProviderShopTest.class.isAssignableFrom(suite.getTestClass())));
    }
}
