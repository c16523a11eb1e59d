package credential

import (
	"slices"
	"strings"

	"diwall/server/fault"
	"diwall/server/origin"
	"diwall/server/vault"
)

// Lookup returns the credential that holds key for a document of that origin. name may be empty.
// It reads the files afresh and runs no command, and its errors are refusals.
func Lookup(root *vault.Root, document origin.Origin, key Key, name string) (Credential, error) {
	credentials, err := List(root)
	if err != nil {
		return Credential{}, err
	}
	if name != "" {
		if err := CheckName(name); err != nil {
			return Credential{}, err
		}
		credentials = slices.DeleteFunc(credentials, func(credential Credential) bool { return credential.Name != name })
		if len(credentials) == 1 && credentials[0].Problem != nil {
			return Credential{}, credentials[0].Problem
		}
	}
	return choose(credentials, document, key)
}

// choose counts a broken file that names the origin, so that its breaking never switches the model to another account.
func choose(credentials []Credential, document origin.Origin, key Key) (Credential, error) {
	var bound, holding []Credential
	broken := ""
	for _, credential := range credentials {
		switch {
		case slices.Contains(credential.Origins, document):
			bound = append(bound, credential)
			if !credential.Values[key].IsZero() || credential.Problem != nil {
				holding = append(holding, credential)
			}
		case credential.Problem != nil:
			broken = " A credential file is broken: `mcp-server-diwall-browser doctor` names it."
		}
	}
	switch {
	case len(bound) == 0:
		refusal := fault.New(fault.CredentialNotBound,
			"No such credential is bound to exactly %s. Use hand_over, or the operator runs `mcp-server-diwall-browser credential add NAME %s`.%s",
			document, document, broken)
		refusal.Origin = document.String()
		return Credential{}, refusal
	case len(holding) == 0:
		return Credential{}, fault.New(fault.CredentialInvalid,
			"The credential for %s (%s) holds no %s. Use hand_over, or the operator runs `mcp-server-diwall-browser credential add --replace NAME %s`.",
			document, names(bound), key, document)
	case len(holding) > 1:
		return Credential{}, fault.New(fault.CredentialAmbiguous,
			"Several credentials are bound to %s. Set credential_ref.name to one of: %s.", document, names(holding))
	}
	return holding[0], holding[0].Problem
}

func names(credentials []Credential) string {
	list := make([]string, len(credentials))
	for i, credential := range credentials {
		list[i] = credential.Name
	}
	return strings.Join(list, ", ")
}
