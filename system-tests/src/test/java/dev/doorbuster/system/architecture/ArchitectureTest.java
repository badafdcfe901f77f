package dev.doorbuster.system.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.doorbuster.system.harness.Project;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final List<String> SERVICES = List.of("gateway", "seckill", "order", "inventory", "cart");
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .importPaths(modules()
                    .map(module -> Project.ROOT
                            .resolve(SERVICES.contains(module) ? module + "-service" : module)
                            .resolve("target/classes"))
                    .toList());

    static Stream<String> modules() {
        return Stream.concat(SERVICES.stream(), Stream.of("common", "cli"));
    }

    @ParameterizedTest
    @MethodSource("modules")
    void servicesImportOnlyCommonAndTheOtherModulesNothing(String module) {
        String[] forbidden = modules()
                .filter(other -> !other.equals(module) && !(other.equals("common") && SERVICES.contains(module)))
                .map(other -> "dev.doorbuster." + other + "..")
                .toArray(String[]::new);

        noClasses()
                .that()
                .resideInAPackage("dev.doorbuster." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .check(CLASSES);
    }

    @ParameterizedTest
    @MethodSource("modules")
    void theFeaturesOfAModuleHaveNoCycles(String module) {
        slices().matching("dev.doorbuster." + module + ".(*)..")
                .should()
                .beFreeOfCycles()
                .check(CLASSES);
    }

    @Test
    void theGatewayHasNoWayToMySql() throws IOException {
        noClasses()
                .that()
                .resideInAPackage("dev.doorbuster.gateway..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.sql..",
                        "javax.sql..",
                        "org.springframework.jdbc..",
                        "org.apache.ibatis..",
                        "com.baomidou..",
                        "dev.doorbuster.common.ledger..")
                .check(CLASSES);

        try (ZipFile jar = new ZipFile(Project.jar("gateway-service").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.startsWith("BOOT-INF/lib/")))
                    .isNotEmpty()
                    .noneMatch(name -> name.matches("(?i).*(jdbc|mybatis|mysql|hikari|flyway).*"));
        }
    }

    @Test
    void pricingReachesNoStoreNoClockAndNoOtherFeatureOfTheCart() {
        noClasses()
                .that()
                .resideInAPackage("dev.doorbuster.cart.pricing..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.sql..", "org.springframework..", "org.apache.ibatis..", "dev.doorbuster.common.ledger..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("dev\\.doorbuster\\.cart\\.(?!pricing\\.).*")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(Clock.class)
                .orShould()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .check(CLASSES);
    }

    @Test
    void onlyTheBrokerAndEventPackagesKnowRabbitMq() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.doorbuster.*.broker..", "dev.doorbuster.order.events..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework.amqp..", "com.rabbitmq..")
                .check(CLASSES);
    }

    @Test
    void packagesAreNamedAfterFeaturesNotLayers() {
        noClasses()
                .should()
                .resideInAnyPackage("..controller..", "..service..", "..impl..", "..util..", "..vo..")
                .check(CLASSES);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(CLASSES.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .allMatch(each -> each.isAnnotatedWith(NullMarked.class));
    }

    @Test
    void noClassInCommonServesOneServiceAlone() {
        List<String> lonely = CLASSES.stream()
                .filter(type -> type.isTopLevelClass() && moduleOf(type).equals("common"))
                .filter(type -> usersOf(type).size() == 1 && !usersOf(type).contains("common"))
                .map(JavaClass::getSimpleName)
                .toList();

        // CartIntake is a released class, and one of the two ways into the orders table.
        // CartBatch is a released class, which only older gateways still send.
        // Spring runs WarmUp in every service.
        assertThat(lonely).containsExactlyInAnyOrder("CartIntake", "CartBatch", "WarmUp");
    }

    private static List<String> usersOf(JavaClass type) {
        return type.getDirectDependenciesToSelf().stream()
                .map(Dependency::getOriginClass)
                .filter(user -> !user.getName().startsWith(type.getName() + "$"))
                .map(ArchitectureTest::moduleOf)
                .distinct()
                .toList();
    }

    private static String moduleOf(JavaClass type) {
        return type.getPackageName().split("\\.", -1)[2];
    }
}
