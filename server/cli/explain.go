package cli

import (
	"net/netip"

	"github.com/spf13/cobra"

	"diwall/server/origin"
	"diwall/server/policy"
	"diwall/server/profile"
	"diwall/server/risk"
)

func explainCommand() *cobra.Command {
	const fromInput = "\nWith no argument it reads standard input and prints a line for each line."
	origins := &cobra.Command{
		Use: "origin [URL...]", Short: "Say whether the model may read a page", ValidArgsFunction: cobra.NoFileCompletions,
		Long:    "Origin prints admitted, asks or refused, then the origin and the reason, separated by tabs." + fromInput,
		Example: examples("explain origin https://example.com/page"),
		RunE: func(_ *cobra.Command, args []string) error {
			settings, err := profile.Load()
			if err != nil {
				return err
			}
			return eachInput(args, func(address string) { explainOrigin(settings, address) })
		},
	}
	labels := &cobra.Command{
		Use: "label [TEXT...]", Short: "Say whether a control's words lock it", ValidArgsFunction: cobra.NoFileCompletions,
		Long:    "Label prints payment, deletion, secret_change (joined by commas) or none, then the reason, separated by a tab." + fromInput,
		Example: examples("explain label 'Pay now' 'Payment history'"),
		RunE:    func(_ *cobra.Command, args []string) error { return eachInput(args, explainLabel) },
	}
	return group("explain", "Show a verdict and its reason, from the server's own code",
		examples("explain origin https://example.com/page", "explain label 'Pay now'"), origins, labels, explainRequestCommand())
}

func explainOrigin(settings *profile.Profile, address string) {
	document, hasOrigin := origin.Of(address)
	if _, _, err := origin.ParseAddress(address); !hasOrigin && err != nil {
		row(string(policy.Refused), document.String(), err.Error())
		return
	}
	admission := policy.Admit(settings.Sites(), nil, document, netip.AddrPort{})
	if admission.Standing != policy.Refused && settings.ConfirmEachChange.Covers(document) {
		admission.Reason += "; each change there asks"
	}
	row(string(admission.Standing), document.String(), admission.Reason)
}

func explainLabel(text string) {
	categories := risk.Label(text)
	if len(categories) == 0 {
		row("none", "the words alone do not lock it; its context or its request still can")
		return
	}
	row(joinCategories(categories), "the words lock it, so it always asks")
}
