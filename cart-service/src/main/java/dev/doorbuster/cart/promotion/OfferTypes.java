package dev.doorbuster.cart.promotion;

import dev.doorbuster.cart.pricing.Offer;
import dev.doorbuster.common.problem.Problem;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;

/** Finds the implementations of {@link Offer}, so that no list of them has to be kept. */
final class OfferTypes {
    private static final Map<String, Class<? extends Offer>> BY_NAME = scan();

    private OfferTypes() {}

    static Class<? extends Offer> named(@Nullable String type) {
        Class<? extends Offer> found = type == null ? null : BY_NAME.get(type);
        if (found == null) {
            throw Problem.invalid("type must be one of " + BY_NAME.keySet()).raise();
        }
        return found;
    }

    private static Map<String, Class<? extends Offer>> scan() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AssignableTypeFilter(Offer.class));
        Map<String, Class<? extends Offer>> types = new TreeMap<>();
        for (var candidate : scanner.findCandidateComponents(Offer.class.getPackageName())) {
            Class<?> type = ClassUtils.resolveClassName(
                    Objects.requireNonNull(candidate.getBeanClassName()), Offer.class.getClassLoader());
            String name =
                    type.getSimpleName().replaceAll("(?<=.)(?=[A-Z])", "_").toUpperCase(Locale.ROOT);
            types.put(name, type.asSubclass(Offer.class));
        }
        return types;
    }
}
