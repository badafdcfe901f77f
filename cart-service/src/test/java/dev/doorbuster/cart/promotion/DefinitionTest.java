package dev.doorbuster.cart.promotion;

import static dev.doorbuster.cart.promotion.Given.definition;
import static dev.doorbuster.cart.promotion.Given.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.doorbuster.common.problem.ProblemException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class DefinitionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'type':'HALF_OFF'                                               | type must be one of [AMOUNT_OFF, BUY_X_GET_Y,
            'percent':10                                                    | type must be one of
            'type':7                                                        | type must be a string
            'type':'PERCENT_OFF'                                            | percent must
            'type':'PERCENT_OFF','percent':0                                | percent must
            'type':'PERCENT_OFF','percent':100.01                           | percent must
            'type':'PERCENT_OFF','percent':1e999                            | percent must be a number
            'type':'PERCENT_OFF','percent':'10'                             | percent must be a number
            'type':'PERCENT_OFF','percent':12.345                           | percent may have at most two decimals
            'type':'PERCENT_OFF','percent':5,'maxDiscount':0                | maxDiscount must
            'type':'PERCENT_OFF','percent':5,'amount':1                     | amount is not a known field
            'type':'AMOUNT_OFF','amount':-1                                 | amount must
            'type':'AMOUNT_OFF','amount':1.5                                | amount must be a whole number
            'type':'AMOUNT_OFF','amount':1000000000000                      | amount must
            'type':'AMOUNT_OFF','amount':99999999999999999999               | amount is out of range
            'type':'AMOUNT_OFF','amount':1,'repeat':true                    | repeat needs a minSubtotal
            'type':'AMOUNT_OFF','amount':1,'repeat':true,'minSubtotal':0    | repeat needs a minSubtotal
            'type':'TIERED','tiers':[]                                      | tiers size
            'type':'TIERED','tiers':[null]                                  | tiers[0] must
            'type':'TIERED','tiers':[{'minSubtotal':1}]                     | tiers[0].amount must
            'type':'TIERED','tiers':[{'minSubtotal':1,'amount':1,'x':1}]    | tiers[0].x is not a known field
            'type':'TIERED','tiers':[{'minSubtotal':1,'amount':1},{'minSubtotal':1,'amount':2}] | tiers must each
            'type':'BUY_X_GET_Y','buy':0,'get':1                            | buy must
            'type':'BUY_X_GET_Y','buy':2147483647,'get':1                   | buy must
            'type':'BUY_X_GET_Y','buy':1                                    | get must
            """)
    void aBadOfferIsRefusedByItsField(String fields, String complaint) {
        assertRefused(json("{'name':'n'," + fields + "}"), complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            name            | ' '
            name            | null
            priority        | 1.5
            priority        | 2147483648
            skus            | []
            skus            | ['a b']
            skus            | [null]
            skus            | 'a'
            categories      | ['']
            minSubtotal     | -1
            group           | ''
            stop            | 'yes'
            code            | ' '
            code            | '..'
            code            | 'a/b'
            maxUses         | 0
            maxUsesPerBuyer | null
            startsAt        | '2030-01-01T00:00:00'
            endsAt          | '2030-01-01T01:00:00+01:00'
            endsAt          | {}
            uses            | 0
            """)
    void aBadTermIsRefusedByItsField(String field, String value) {
        ObjectNode promotion =
                (ObjectNode) json("{'name':'n','type':'AMOUNT_OFF','amount':1,'startsAt':'2030-01-01T00:00:00Z'}");

        assertRefused(promotion.set(field, json(value)), field);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "null", "7"})
    void aPromotionIsAnObject(String body) {
        assertRefused(json(body), "The body must be one JSON object.");
    }

    @Test
    void itIsStoredWithItsDefaultsAndReadBackTheSame() {
        Definition sent = definition(
                json(
                        "{'name':'n','type':'PERCENT_OFF','percent':12.5,'code':' save-10 ','endsAt':'2030-01-01T01:00:00+01:00'}"));

        JsonNode stored = json(sent.toJson().toString());

        assertThat(stored)
                .isEqualTo(json("{'name':'n','type':'PERCENT_OFF','priority':100,'stop':false,'code':'SAVE-10',"
                        + "'endsAt':'2030-01-01T00:00:00Z','percent':12.5}"));
        assertThat(Definition.read(stored)).isEqualTo(sent);
    }

    private static void assertRefused(JsonNode promotion, String complaint) {
        assertThatThrownBy(() -> definition(promotion))
                .hasMessageStartingWith(complaint)
                .isInstanceOfSatisfying(
                        ProblemException.class,
                        refused -> assertThat(refused.problem().status()).isEqualTo(400));
    }
}
