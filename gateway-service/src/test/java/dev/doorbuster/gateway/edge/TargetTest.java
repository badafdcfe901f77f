package dev.doorbuster.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.Bounds;
import dev.doorbuster.gateway.rush.AttemptPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.type.classreading.MetadataReader;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;

class TargetTest {
    @ParameterizedTest
    @ValueSource(strings = {"/api/v1/admin/sales?a=[1]", "/%61pi/v1/%61dmin/sales", "http://shop/api/v1/admin/sales"})
    void everySpellingOfAPathHasItsRule(String uri) {
        Target target = of("GET", uri);

        target.checkSpelling();
        assertThat(target.path()).isEqualTo("/api/v1/admin/sales");
        assertThat(target.access()).isEqualTo(Access.ADMIN_READ);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "//shop/api/v1/admin/sales",
                "/api/v1/products/..",
                "/api/v1/products/%2e%2E/admin",
                "/api/v1/admin;v=1/sales",
                "/api/v1/products/a%2Fb",
                "/api/v1/products/%C3%A9",
                "/api/v1/admin/buyers/%2e%2E",
                "/api/v1/admin/buyers/a/../../writer",
                "/api/v1/admin/buyers/a;b",
                "/api/v1/admin/buyers/a%00",
                "/api/v1/admin/buyers/%FF",
                "/api/v1/cart/coupons/%FF"
            })
    void aPathThatAServiceMightReadDifferentlyIsRefused(String uri) {
        assertThatThrownBy(of("GET", uri)::checkSpelling).isInstanceOf(ProblemException.class);
    }

    @ParameterizedTest
    @ValueSource(strings = {"*", "api/v1/time", "shop:80", "http:/api/v1/time", "/api/v1/products/%zz", "/a b"})
    void whatIsNoUrlHasNoTarget(String uri) {
        assertThat(of("GET", uri)).isNull();
    }

    @Test
    void anAttemptNeedsABuyerAndOnlyAnImportMayBeLarge() {
        Target purchase = of("POST", "/api/v1/sales/s1/purchases/signed");

        assertThat(purchase.attempt()).isEqualTo(new AttemptPath("s1", "signed"));
        assertThat(purchase.access()).isEqualTo(Access.SIGNED_IN);
        assertThat(purchase.maxBodyBytes()).isEqualTo(Bounds.BODY_BYTES);
        assertThat(of("PUT", Bounds.IMPORT_PATH).maxBodyBytes()).isEqualTo(Bounds.BODY_BYTES);
        assertThat(of("POST", Bounds.IMPORT_PATH + "?dryRun=true").maxBodyBytes())
                .isEqualTo(Bounds.IMPORT_BYTES);
    }

    /** Outside {@code /api/} the gateway serves files and asks for no token, so no route may be there. */
    @Test
    void allOfTheGatewaysOwnRoutesAreUnderApi() throws ClassNotFoundException {
        var scanner = new ClassPathScanningCandidateComponentProvider(false) {
            @Override
            protected boolean isCandidateComponent(MetadataReader reader) {
                return reader.getAnnotationMetadata().isAnnotated(Controller.class.getName());
            }
        };
        List<String> paths = new ArrayList<>();
        for (var controller : scanner.findCandidateComponents("dev.doorbuster.gateway")) {
            Stream.of(Class.forName(controller.getBeanClassName()).getDeclaredMethods())
                    .map(method -> AnnotatedElementUtils.findMergedAnnotation(method, RequestMapping.class))
                    .filter(Objects::nonNull)
                    .forEach(mapping -> paths.addAll(List.of(mapping.path())));
        }
        assertThat(paths).isNotEmpty().allMatch(path -> of("GET", path).isApi());
    }

    private static Target of(String method, String uri) {
        return Target.of(method, uri, false, any -> null);
    }
}
