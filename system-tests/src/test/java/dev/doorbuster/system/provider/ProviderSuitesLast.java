package dev.doorbuster.system.provider;

import java.util.Comparator;
import org.junit.jupiter.api.ClassDescriptor;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.ClassOrdererContext;

/**
 * Runs each {@link ProviderShopTest} after all other suites. Their shop keeps running once it has started, and
 * {@code Mysql.URL} names the shop of the first suite that uses it.
 *
 * <p>Otherwise the suites run in the order of their names. So on every machine, a suite finds the same data left by
 * the suites before it.
 */
public final class ProviderSuitesLast implements ClassOrderer {
    @Override
    public void orderClasses(ClassOrdererContext context) {
        Comparator<Class<?>> providersLast = Comparator.comparing(ProviderShopTest.class::isAssignableFrom);
        context.getClassDescriptors()
                .sort(Comparator.comparing(ClassDescriptor::getTestClass, providersLast.thenComparing(Class::getName)));
    }
}
