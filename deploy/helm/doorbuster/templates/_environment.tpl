{{/* Takes (list $ SERVICE). A container's variables: the plain ones, then references to the secrets that it needs. */}}
{{- define "doorbuster.environment" -}}
{{- $root := first . }}
{{- $name := last . }}
{{- $values := $root.Values }}
{{- $plain := dict "DEMO" "false" "PORT" "8080" "MANAGEMENT_PORT" "8081" }}
{{- $secret := list "JWT_SECRET" "REDIS_URL" }}

{{- if eq $name "gateway" }}
  {{- range list "seckill" "order" "inventory" "cart" }}
    {{- $_ := set $plain (printf "%s_URLS" (upper .)) (printf "http://%s:8080" (include "doorbuster.name" (list $root .))) }}
  {{- end }}
  {{- if $values.trustedProxies }}
    {{- $_ := set $plain "TRUSTED_PROXIES" (join "," $values.trustedProxies) }}
  {{- end }}
{{- else }}
  {{- if regexMatch "(?i)password[0-9]?=|//[^/?]*@" $values.mysql.url }}
    {{- fail "mysql.url holds a password; put that into the Secret, as DOORBUSTER_MYSQL_PASSWORD" }}
  {{- end }}
  {{- $_ := set $plain "MYSQL_URL" (required "set mysql.url, such as jdbc:mysql://host:3306/doorbuster" $values.mysql.url) }}
  {{- $_ := set $plain "MYSQL_USER" (required "set mysql.user" $values.mysql.user) }}
  {{- $secret = append $secret "MYSQL_PASSWORD" }}
{{- end }}
{{- if has $name (list "seckill" "gateway") }}
  {{- $secret = append $secret "ENTRY_SECRET" }}
{{- end }}
{{- if eq $name "order" }}
  {{- $_ := set $plain "PAY_URL" (required "set payUrl to the shop's checkout, with {orderId} and {paymentId}" $values.payUrl) }}
  {{- $secret = concat $secret (list "WEBHOOK_SECRET" "EVENTS_SECRET") }}
{{- end }}
{{- if and $values.rabbitmq.enabled (has $name (list "order" "cart")) }}
  {{- $secret = append $secret "RABBITMQ_URL" }}
{{- end }}

{{- range $variable, $value := $values.settings }}
  {{- $key := trimPrefix "DOORBUSTER_" $variable }}
  {{- if regexMatch "(SECRET|PASSWORD|REDIS_URL|RABBITMQ_URL)$" $key }}
    {{- fail (printf "settings.%s is a secret; put it into the Secret that secretName names" $variable) }}
  {{- else if hasKey $plain $key }}
    {{- fail (printf "settings.%s is set by the chart; see values.yaml" $variable) }}
  {{- end }}
  {{- /* Helm reads numbers as floats, and would print a million as 1e+06. */}}
  {{- $_ := set $plain $key (kindIs "string" $value | ternary $value (toJson $value)) }}
{{- end }}

{{- range $key, $value := $plain }}
- name: DOORBUSTER_{{ $key }}
  value: {{ quote $value }}
{{- end }}
{{- range $secret }}
- name: DOORBUSTER_{{ . }}
  valueFrom:
    secretKeyRef:
      name: {{ required "set secretName to a Secret with the keys that values.yaml lists" $values.secretName | quote }}
      key: DOORBUSTER_{{ . }}
      optional: {{ eq . "EVENTS_SECRET" }}
{{- end }}
{{- if eq $name "gateway" }}
# A Service picks a pod for each connection. Renewed this often, they reach new pods, and leave one that is stopping.
- name: SPRING_CLOUD_GATEWAY_SERVER_WEBFLUX_HTTPCLIENT_POOL_MAXLIFETIME
  value: 5s
{{- end }}
{{- end }}
