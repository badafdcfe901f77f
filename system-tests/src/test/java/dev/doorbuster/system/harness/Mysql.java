package dev.doorbuster.system.harness;

import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** The test stack's MySQL, for what the API cannot show or do. */
public final class Mysql {
    public static final String URL = TestStack.settings().get("DOORBUSTER_MYSQL_URL");

    private Mysql() {}

    /** The database of the shop that the tests talk to now. */
    public static JdbcTemplate jdbc() {
        return new JdbcTemplate(dataSource(TestStack.settings().get("DOORBUSTER_MYSQL_URL")));
    }

    /** The URL of another database on the same server. The first connection creates it. */
    public static String urlOfNewDatabase(String name) {
        String url = URL.replaceFirst("/doorbuster(\\?|$)", "/doorbuster_" + name + "$1");
        return url + (url.contains("?") ? "&" : "?") + "createDatabaseIfNotExist=true";
    }

    public static DriverManagerDataSource dataSource(String url) {
        return new DriverManagerDataSource(
                url,
                TestStack.settings().get("DOORBUSTER_MYSQL_USER"),
                TestStack.settings().get("DOORBUSTER_MYSQL_PASSWORD"));
    }
}
